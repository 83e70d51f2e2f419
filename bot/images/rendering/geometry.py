"""Points, boxes and curves."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

type Point = tuple[float, float]
type Path = Sequence[Point]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_path(cls, path: Path) -> Box:
        """Return the bounding box of `path`, in whole pixels."""
        xs, ys = zip(*path, strict=True)
        x, y = math.floor(min(xs)), math.floor(min(ys))
        return cls(x, y, math.ceil(max(xs)) - x + 1, math.ceil(max(ys)) - y + 1)

    @classmethod
    def from_center(cls, center: Point, width: float, height: float) -> Box:
        return cls(center[0] - width / 2, center[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.get_point(0.5, 0.5)

    @property
    def corners(self) -> Path:
        return [self.get_point(x, y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]

    def get_point(self, x_fraction: float, y_fraction: float) -> Point:
        return self.x + self.width * x_fraction, self.y + self.height * y_fraction

    def inset(self, horizontal: float, vertical: float | None = None) -> Box:
        vertical = horizontal if vertical is None else vertical
        return Box.from_center(self.center, self.width - 2 * horizontal, self.height - 2 * vertical)


def translate_path(path: Path, dx: float, dy: float) -> Path:
    return [(x + dx, y + dy) for x, y in path]


def rotate_path(path: Path, pivot: Point, degrees: float) -> Path:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    offsets = translate_path(path, -pivot[0], -pivot[1])
    return translate_path([(x * cos - y * sin, x * sin + y * cos) for x, y in offsets], *pivot)


def interpolate_points(a: Point, b: Point, fraction: float) -> Point:
    return a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction


def polar_to_cartesian(center: Point, radius: float, angle: float) -> Point:
    return center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle)


def smooth_path(path: Path, *, closed: bool = True, pass_count: int = 2) -> Path:
    """Smooth `path` with Chaikin's algorithm. A repeated point remains a corner."""
    for _ in range(pass_count):
        edges = pairwise([*path, path[0]] if closed else path)
        subdivided = [
            point
            for a, b in edges
            for point in (
                (a, b)
                if a == b
                else (interpolate_points(a, b, 0.25), interpolate_points(a, b, 0.75))
            )
        ]
        path = subdivided if closed else [path[0], *subdivided, path[-1]]
    return path


def iter_hatch_lines(polygon: Path, degrees: float, gap: float) -> Iterator[Path]:
    """Yield parallel lines, `gap` apart, clipped to the convex `polygon`."""
    rotated = rotate_path(polygon, (0, 0), -degrees)
    box, edges = Box.from_path(rotated), list(pairwise([*rotated, rotated[0]]))
    for y in (box.y + gap * (n + 0.5) for n in range(round(box.height / gap))):
        intersections = [
            interpolate_points(a, b, (y - a[1]) / (b[1] - a[1]))
            for a, b in edges
            if (a[1] < y) != (b[1] < y)
        ]
        if intersections:
            yield rotate_path(intersections[:2], (0, 0), degrees)


def build_ellipse(center: Point, x_radius: float, y_radius: float, side_count: int) -> Path:
    unit_circle = (
        polar_to_cartesian((0, 0), 1, math.tau * n / side_count) for n in range(side_count)
    )
    return [(center[0] + x * x_radius, center[1] + y * y_radius) for x, y in unit_circle]


def build_star(center: Point, outer_radius: float, inner_radius: float, point_count: int) -> Path:
    return [
        polar_to_cartesian(
            center, inner_radius if n % 2 else outer_radius, math.pi * (n / point_count - 0.5)
        )
        for n in range(2 * point_count)
    ]
