"""Draw the buildings of each kind of district, and skylines."""

from collections.abc import Callable
from random import Random

from bot.images.rendering import palette
from bot.images.rendering.canvas import Canvas
from bot.images.rendering.geometry import Box, Path
from bot.images.rendering.palette import PaletteColor


class BuildingRenderer:
    """Draws in one building's box, in tenths of it from the bottom left corner."""

    def __init__(self, canvas: Canvas, box: Box, rng: Random) -> None:
        self.canvas, self.box, self.rng = canvas, box, rng
        self.line_width = min(max(box.height / 34, 2), 7)

    def to_canvas_path(self, *tenths: float) -> Path:
        pairs = zip(tenths[::2], tenths[1::2], strict=True)
        return [self.box.get_point(x / 10, 1 - y / 10) for x, y in pairs]

    def draw_polygon(self, color: PaletteColor, *tenths: float) -> None:
        self.canvas.draw_polygon(self.to_canvas_path(*tenths), color, self.line_width)

    def draw_rectangle(
        self, color: PaletteColor, left: float, right: float, top: float, bottom: float = 0
    ) -> None:
        self.draw_polygon(color, left, bottom, left, top, right, top, right, bottom)

    def draw_polyline(self, *tenths: float) -> None:
        self.canvas.draw_polyline(self.to_canvas_path(*tenths), self.line_width)

    def draw_circle(self, color: PaletteColor, x: float, y: float, radius_fraction: float) -> None:
        center, radius = self.to_canvas_path(x, y)[0], self.box.width * radius_fraction
        self.canvas.draw_circle(center, radius, color, self.line_width)

    def draw_windows(
        self, left: float, right: float, top: float, columns: int, floors: int
    ) -> None:
        dx, dy = (right - left) / (2 * columns + 1), top / (2 * floors + 1)
        for column in range(columns):
            for floor in range(floors):
                x, y = left + dx * (2 * column + 1), dy * (2 * floor + 1)
                pane = self.to_canvas_path(x, y, x + dx, y, x + dx, y + dy, x, y + dy)
                self.canvas.draw_polygon(
                    pane, palette.YELLOW if self.rng.random() < 0.3 else palette.BLACK
                )


def draw_tower(renderer: BuildingRenderer) -> None:
    top = renderer.rng.uniform(6, 8)
    color = renderer.rng.choice((palette.WHITE, palette.SKY, palette.GRAY))
    renderer.draw_polyline(5, top, 5, top + 3)
    renderer.draw_rectangle(color, 3, 7, top + 1.4)
    renderer.draw_rectangle(color, 1, 9, top)
    renderer.draw_windows(1, 9, top, 3, 4)


def draw_tenement(renderer: BuildingRenderer) -> None:
    top = renderer.rng.uniform(4.6, 6.8)
    if renderer.rng.random() < 0.6:
        renderer.draw_polygon(
            palette.CORK, 2, top, 2, top + 2, 3.6, top + 3, 5.2, top + 2, 5.2, top
        )
    renderer.draw_rectangle(
        renderer.rng.choice((palette.BROWN, palette.TAN, palette.GRAY)), 0.5, 9.5, top
    )
    renderer.draw_rectangle(palette.BLACK, 0, 10, top + 0.2, top)
    renderer.draw_windows(0.5, 9.5, top, 3, 3)


def draw_house(renderer: BuildingRenderer) -> None:
    renderer.draw_rectangle(palette.BROWN, 6.6, 8, 6.2)
    renderer.draw_rectangle(palette.WHITE, 1.2, 8.8, 3.6)
    renderer.draw_polygon(
        renderer.rng.choice((palette.RED, palette.BLUE, palette.BROWN)), 0, 3.6, 5, 6.8, 10, 3.6
    )
    renderer.draw_windows(1.2, 8.8, 3.6, 2, 1)


def draw_tree(renderer: BuildingRenderer) -> None:
    renderer.draw_rectangle(palette.BROWN, 4.5, 5.5, 3)
    renderer.draw_circle(palette.GREEN, 5, 4.2, 0.34)


def draw_factory(renderer: BuildingRenderer) -> None:
    for x, y, radius in ((5.6, 10, 0.17), (3.4, 9.4, 0.12)):
        renderer.draw_circle(palette.WHITE, x, y, radius)
    renderer.draw_polygon(palette.BROWN, 0.8, 0, 1.4, 8.2, 3.2, 8.2, 3.8, 0)
    renderer.draw_polygon(palette.GRAY, 0, 0, 0, 3.4, 5, 5.2, 5, 3.4, 10, 5.2, 10, 0)
    renderer.draw_windows(0, 10, 3.2, 3, 1)


def draw_crane(renderer: BuildingRenderer) -> None:
    renderer.draw_polyline(9, 9, 9, 5)
    renderer.draw_rectangle(palette.BLUE, 7.2, 10.6, 5, 3.4)
    renderer.draw_rectangle(palette.YELLOW, 2, 4, 7.6)
    renderer.draw_polyline(2, 0, 4, 2, 2, 4, 4, 6)
    renderer.draw_polygon(palette.YELLOW, 0, 6, 0, 7.6, 10, 9.6, 10, 9)
    renderer.draw_rectangle(palette.RED, 4.8, 9.6, 1.8)


def draw_warehouse(renderer: BuildingRenderer) -> None:
    renderer.draw_polygon(palette.TAN, 0, 0, 0, 3.6, 5, 5.2, 10, 3.6, 10, 0)
    renderer.draw_rectangle(palette.BLACK, 3.4, 6.6, 2.4)


def draw_pagoda(renderer: BuildingRenderer) -> None:
    renderer.draw_polyline(5, 8, 5, 10)
    for floor in (2, 1, 0):
        y, x = floor * 2.8, floor * 0.9
        renderer.draw_rectangle(palette.RED, 2 + x * 0.7, 8 - x * 0.7, y + 2, y)
        eaves = (x - 0.4, y + 2.5, x + 1, y + 1.7, 9 - x, y + 1.7, 10.4 - x, y + 2.5)
        renderer.draw_polygon(palette.GREEN, *eaves, 6.6, y + 2.7, 5, y + 3.3, 3.4, y + 2.7)


def draw_hall(renderer: BuildingRenderer) -> None:
    renderer.draw_polyline(5, 8, 5, 10)
    renderer.draw_circle(palette.GREEN, 5, 6, 0.32)
    renderer.draw_rectangle(palette.WHITE, 0.6, 9.4, 4.2)
    renderer.draw_polygon(palette.WHITE, -0.2, 4.2, 5, 6.2, 10.2, 4.2)
    for x in (2.4, 4.1, 5.9, 7.6):
        renderer.draw_polyline(x, 0, x, 4.2)


def draw_chapel(renderer: BuildingRenderer) -> None:
    renderer.draw_polygon(palette.WHITE, 0, 0, 0, 3.4, 5, 5, 10, 3.4, 10, 0)
    renderer.draw_rectangle(palette.WHITE, 3, 7, 7)
    renderer.draw_polygon(palette.RED, 2.4, 7, 5, 10, 7.6, 7)
    renderer.draw_rectangle(palette.BLACK, 4.4, 5.6, 2)
    renderer.canvas.draw_circle(
        renderer.to_canvas_path(5, 5.2)[0], renderer.box.width * 0.09, palette.BLACK
    )


def draw_shop(renderer: BuildingRenderer) -> None:
    renderer.draw_rectangle(
        renderer.rng.choice((palette.PURPLE, palette.BLUE, palette.TAN)), 0.6, 9.4, 6.2
    )
    renderer.draw_windows(0.6, 9.4, 6.2, 3, 2)
    for n in range(5):
        renderer.draw_rectangle(palette.WHITE if n % 2 else palette.RED, 2 * n, 2 * n + 2, 3.2, 2)


def draw_laboratory(renderer: BuildingRenderer) -> None:
    renderer.draw_polyline(5, 4, 5, 7, 7, 9)
    renderer.draw_polygon(palette.WHITE, 2, 9.2, 2.8, 7, 5, 6, 8.4, 6.4)
    renderer.draw_rectangle(palette.SKY, 0, 10, 4.4)
    renderer.draw_windows(0, 10, 4.4, 1, 2)


_BUILDINGS_BY_KEYWORD: dict[str, tuple[Callable[[BuildingRenderer], None], ...]] = {
    "water": (draw_warehouse, draw_crane, draw_crane),
    "financ": (draw_tower, draw_tower, draw_tower),
    "china": (draw_shop, draw_pagoda, draw_tenement),
    "campus": (draw_tree, draw_hall, draw_tree),
    "barrio": (draw_shop, draw_chapel, draw_tenement),
    "tech": (draw_laboratory, draw_tower, draw_laboratory),
    "better": (draw_warehouse, draw_factory, draw_tenement),
    "industr": (draw_factory, draw_factory, draw_warehouse),
    "collar": (draw_factory, draw_factory, draw_warehouse),
    "wealth": (draw_tree, draw_tower, draw_house),
    "bohem": (draw_shop, draw_tenement, draw_tree),
    "middle": (draw_house, draw_shop, draw_house),
    "suburb": (draw_house, draw_tree, draw_house),
    "poor": (draw_tenement, draw_tenement, draw_shop),
}


def draw_street(canvas: Canvas, box: Box, kind: str, rng: Random) -> None:
    """Draw three buildings for a district of `kind`. The default is three tenements."""
    matches = (row for keyword, row in _BUILDINGS_BY_KEYWORD.items() if keyword in kind.lower())
    for n, draw_building in enumerate(next(matches, (draw_tenement,) * 3)):
        lot = Box(box.x + n * box.width / 3, box.y, box.width / 3, box.height)
        draw_building(BuildingRenderer(canvas, lot.inset(box.width / 90, 0), rng))


def draw_skyline(
    canvas: Canvas,
    box: Box,
    color: PaletteColor,
    rng: Random,
    window_color: PaletteColor | None = None,
) -> None:
    """Draw buildings in silhouette along the bottom of `box`."""
    x, unit = box.x - 10, min(max(box.height / 22, 6), 13)
    while x < box.right:
        columns, height = rng.randint(3, 6), box.height * rng.uniform(0.35, 0.88)
        wall = Box(x, box.bottom - height, unit * (2 * columns + 1), height)
        canvas.draw_rectangle(wall, color)
        if rng.random() < 0.5:
            canvas.draw_rectangle(
                Box.from_center(wall.get_point(0.5, 0), wall.width / 2, unit * 4), color
            )
            canvas.draw_line(
                wall.get_point(0.5, 0), (wall.center[0], wall.y - unit * 5), unit / 2, color
            )
        for floor in range(int(height / unit / 2.4) if window_color is not None else 0):
            for column in range(columns):
                if rng.random() < 0.24:
                    corner = (x + unit * (2 * column + 1), wall.y + unit * (2.4 * floor + 1.4))
                    canvas.draw_rectangle(Box(*corner, unit * 0.9, unit * 1.3), window_color)
        x = wall.right
