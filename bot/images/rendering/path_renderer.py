"""Draw figures at any scale from outlines in a text format.

An outline is a list of points such as "0,-30 18,-24 20,0!", relative to the figure's center, with
y increasing downward. It is drawn as a curve, except that a point marked "!" is a corner.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.images.executor import cache_per_render
from bot.images.rendering import palette
from bot.images.rendering.canvas import Canvas
from bot.images.rendering.geometry import (
    Path,
    Point,
    build_ellipse,
    interpolate_points,
    smooth_path,
    translate_path,
)
from bot.images.rendering.palette import PaletteColor


class PathRenderer(NamedTuple):
    canvas: Canvas
    origin: Point
    scale: float
    x_scale: float = 1
    """The horizontal scale factor. A negative value mirrors the figure."""

    def transform(self, x: float, y: float, scale: float = 1, x_scale: float = 1) -> PathRenderer:
        origin = self.to_canvas_path([(x, y)])[0]
        return PathRenderer(self.canvas, origin, self.scale * scale, self.x_scale * x_scale)

    def iter_sides(self) -> Iterator[PathRenderer]:
        """Yield this renderer and its mirror image, to draw a symmetric pair."""
        yield self
        yield self._replace(x_scale=-self.x_scale)

    @property
    def _smoothing_pass_count(self) -> int:
        """The number of subdivisions. A small figure needs only half as many points."""
        return 1 if self.scale < 2.2 else 2

    def to_canvas_path(self, path: Path) -> Path:
        (left, top), x_scale = self.origin, self.scale * self.x_scale
        return [(left + x * x_scale, top + y * self.scale) for x, y in path]

    def draw_shape(
        self, outline: str, color: PaletteColor, line_width: float = 1, *, mirror: bool = False
    ) -> None:
        """Draw an outlined shape. With `mirror`, `outline` is its right half, top to bottom."""
        curve = _parse_curve(outline, self._smoothing_pass_count, mirror=mirror, closed=True)
        self.draw_polygon(curve, color, line_width)

    def draw_polygon(self, shape: Path, color: PaletteColor, line_width: float = 1) -> None:
        path, scaled_width = self.to_canvas_path(shape), line_width * self.scale
        if line_width:  # the outline is thicker at the bottom right, as a shadow
            self.canvas.draw_polygon(
                translate_path(path, scaled_width * 0.4, scaled_width * 0.4), None, scaled_width
            )
        self.canvas.draw_polygon(path, color, scaled_width * 0.9)

    def fill_shape(
        self, outline: str, color: PaletteColor = palette.BLACK, *, mirror: bool = False
    ) -> None:
        self.draw_shape(outline, color, 0, mirror=mirror)

    def draw_ellipse(
        self,
        center: Point,
        x_radius: float,
        y_radius: float,
        color: PaletteColor,
        line_width: float = 0,
    ) -> None:
        side_count = 16 if x_radius * self.scale < 30 else 32
        self.draw_polygon(build_ellipse(center, x_radius, y_radius, side_count), color, line_width)

    def draw_halftone(
        self,
        outline: str,
        coverage: float = 0.3,
        color: PaletteColor = palette.BLACK,
        *,
        mirror: bool = False,
    ) -> None:
        path = self.to_canvas_path(
            _parse_curve(outline, self._smoothing_pass_count, mirror=mirror, closed=True)
        )
        self.canvas.draw_halftone(path, color, coverage, 6 if self.scale < 4 else 10)

    def draw_stroke(
        self, outline: str, line_width: float = 1, color: PaletteColor = palette.BLACK
    ) -> None:
        """Draw a stroke that is widest at its midpoint."""
        stroke = _build_tapered_stroke(outline, round(line_width, 1), self._smoothing_pass_count)
        self.canvas.draw_polygon(self.to_canvas_path(stroke), color)


@cache_per_render
def _build_tapered_stroke(outline: str, line_width: float, pass_count: int) -> Path:
    path = _parse_curve(outline, pass_count, mirror=False, closed=False)
    last_index, upper, lower = len(path) - 1, [], []
    for n, (x, y) in enumerate(path):
        (ax, ay), (bx, by) = path[max(n - 1, 0)], path[min(n + 1, last_index)]
        half_width = line_width * (0.18 + 1.7 * n * (last_index - n) / last_index**2)
        normal_scale = half_width / math.hypot(bx - ax, by - ay)
        upper.append((x - (by - ay) * normal_scale, y + (bx - ax) * normal_scale))
        lower.append(interpolate_points(upper[-1], (x, y), 2))
    return (*upper, *reversed(lower))


@cache_per_render
def _parse_curve(outline: str, pass_count: int, *, mirror: bool, closed: bool) -> Path:
    points: list[Point] = []
    for token in outline.split():
        x, y = map(float, token.rstrip("!").split(","))
        points += [(x, y)] * (1 + token.endswith("!"))
    if mirror:
        points += [(-x, y) for x, y in reversed(points) if x]
    return tuple(dict.fromkeys(smooth_path(points, closed=closed, pass_count=pass_count)))
