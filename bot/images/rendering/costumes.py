"""Draw a masked hero, with a costume seeded by the hero's id."""

from random import Random
from typing import NamedTuple

from bot.images.rendering import buildings, faces, palette
from bot.images.rendering.canvas import Canvas
from bot.images.rendering.geometry import Box
from bot.images.rendering.palette import PaletteColor
from bot.images.rendering.path_renderer import PathRenderer


class ColorScheme(NamedTuple):
    suit: PaletteColor
    cape: PaletteColor
    trim: PaletteColor
    sky: PaletteColor
    glow: PaletteColor
    hair: PaletteColor = palette.BLACK


_COLOR_SCHEMES = (
    ColorScheme(
        palette.GRAY, palette.NAVY, palette.YELLOW, palette.ORANGE, palette.YELLOW, hair=palette.RED
    ),
    ColorScheme(palette.BLUE, palette.RED, palette.YELLOW, palette.YELLOW, palette.WHITE),
    ColorScheme(
        palette.RED, palette.NAVY, palette.WHITE, palette.BLUE, palette.SKY, hair=palette.YELLOW
    ),
    ColorScheme(palette.GREEN, palette.PURPLE, palette.YELLOW, palette.ORANGE, palette.YELLOW),
    ColorScheme(
        palette.PURPLE,
        palette.NAVY,
        palette.ORANGE,
        palette.SKY,
        palette.WHITE,
        hair=palette.ORANGE,
    ),
    ColorScheme(palette.NAVY, palette.RED, palette.WHITE, palette.YELLOW, palette.WHITE),
    ColorScheme(palette.YELLOW, palette.BLUE, palette.RED, palette.RED, palette.ORANGE),
    ColorScheme(palette.WHITE, palette.PURPLE, palette.YELLOW, palette.RED, palette.ORANGE),
    ColorScheme(
        palette.ORANGE, palette.NAVY, palette.WHITE, palette.BLUE, palette.SKY, hair=palette.YELLOW
    ),
    ColorScheme(palette.NAVY, palette.GREEN, palette.YELLOW, palette.RED, palette.ORANGE),
)
_EMBLEMS = (
    "3,-13! -9,3! -1,3! -4,14! 9,-3! 1,-3!",
    "0,-13! 10,0! 0,13! -10,0!",
    "0,-13! 3,-4! 12,-4! 5,2! 8,11! 0,5.5! -8,11! -5,2! -12,-4! -3,-4!",
    "5,-12! -8,-11 -13,0 -7,12 7,11! -2,7 -4,0 -2,-7",
    "0,-12 7,-10 7,-2 3,1! 6.5,11! -6.5,11! -3,1! -7,-2 -7,-10",
    "0,-14! 3,-5 10,0 8,11 0,13 -8,11 -10,1 -5,-5! -3,1! -1,-5",
)
_TORSO = "0,27 14,29 26,37 46,41 47,62 38,78 30,102 31,116 37,140! 0,140"
_MUSCLES = ("10,76 26,78 39,66", "3,92 8,93.5 14,91", "0,80 0,94 0,108")
_CAPE = "-26,33! 26,33! 58,42 84,72 112,96 128,140! -92,140! -84,92 -58,44"
_UPPER_ARM = "36,40 52,37 63,48 66,59 78,69 86,86! 70,94! 55,79 44,68! 40,56"
_FOREARM = "85,80 87,93 70,106 51,117! 43,106! 56,91 70,80"
_GLOVE = "60,84! 67,96 77,106! 51,118! 42,106!"
_FIST = "30,107 42,101 53,108 53,120 42,127 30,123"
_LONG_HAIR = "-24,-22 0,-30 25,-24 35,-2 42,14 60,22! 48,28! 53,38! 20,42 -20,42 -39,34! -31,12"
_COWL = "0,-31 15,-30 21.5,-16 21,4 20,18! 14,22! 14,9! 6,6 0,10!"
_DOMINO = "0,-8 9,-12 22,-12! 20,1 11,5 4,2 0,0"


def draw_hero_scene(canvas: Canvas, id_: str, name: str) -> None:
    """Fill `canvas` with the hero's upper body in front of a skyline."""
    colors, box = _choose_color_scheme(id_), canvas.box
    canvas.draw_rectangle(box, colors.sky)
    canvas.draw_rays(box.get_point(0.5, 0.3), colors.glow, 18)
    canvas.draw_gradient(palette.RED if colors.sky is palette.ORANGE else colors.sky, 0, 0.75, 20)
    canvas.draw_circle(box.get_point(0.5, 0.3), box.height * 0.27, palette.WHITE, box.height / 150)
    rooftops = Box(0, box.height * 0.45, box.width, box.height * 0.55)
    buildings.draw_skyline(canvas, rooftops, palette.BLACK, Random(id_), palette.YELLOW)
    _draw_figure(PathRenderer(canvas, box.get_point(0.5, 0.275), box.height / 182), id_, name)


def draw_hero_portrait(canvas: Canvas, id_: str, name: str) -> None:
    colors = _choose_color_scheme(id_)
    canvas.draw_rectangle(canvas.box, colors.sky)
    canvas.draw_rays(canvas.box.center, colors.glow, 14)
    _draw_figure(
        PathRenderer(canvas, canvas.box.get_point(0.5, 0.46), canvas.box.height / 98), id_, name
    )


def _choose_color_scheme(id_: str) -> ColorScheme:
    return Random(f"colors {id_}").choice(_COLOR_SCHEMES)


def _draw_figure(renderer: PathRenderer, id_: str, name: str) -> None:
    """Draw the hero. A hero has no gender field, so `name` selects the figure."""
    rng = Random(f"hero {id_}")
    colors = _choose_color_scheme(id_)
    is_female = faces.is_female_name(name)
    body = renderer.transform(0, 0, x_scale=rng.choice((1, -1)))
    skin = rng.choice(faces.SKIN_COLORS)
    draw_mask = rng.choice(_MASK_RENDERERS)
    body_width = min(rng.uniform(0.7, 0.98), 0.72 if is_female else 1)
    head, has_long_hair = body.transform(0, 2, 0.92, 0.96), rng.random() < 0.3 or is_female
    if has_long_hair and draw_mask is not _draw_hood:
        head.draw_shape(_LONG_HAIR, colors.hair, 1.3)
        faces.draw_hair_strands(head, colors.hair, 1.4, "26,-6 31,14 44,26", "-25,0 -27,16 -31,28")
    _draw_body(body.transform(0, 0, x_scale=body_width), rng, colors, is_muscular=body_width > 0.86)
    if draw_mask is _draw_hood:
        head.draw_shape("0,-42 20,-36 30,-10 31,18 20,36 0,42", colors.cape, 1.4, mirror=True)
        head.fill_shape("0,-33! 16,-26 25,-6 24,16 12,32 0,35", mirror=True)
    faces.draw_head(head, faces.SQUARE_JAW if body_width > 0.86 else faces.FINE_JAW, skin)
    faces.draw_nose(head, rng, is_small=True)
    if is_female:
        faces.draw_lips(head)
    else:
        faces.draw_mouth(head, rng)
    draw_mask(head, rng, colors)


def _draw_body(
    renderer: PathRenderer, rng: Random, colors: ColorScheme, *, is_muscular: bool
) -> None:
    has_cape = rng.random() < 0.75
    if has_cape:
        renderer.draw_shape(_CAPE, colors.cape, 1.5)
        renderer.draw_halftone("-50,55 50,55 74,140! -66,140!", 0.55)
        for fold in ("78,82 96,104 106,138", "88,108 90,122 88,138", "-78,98 -81,118 -78,138"):
            renderer.draw_stroke(fold, 2.6)
    renderer.draw_shape(_TORSO, colors.suit, 1.5, mirror=True)
    if not is_muscular:
        renderer.draw_shape("0,56 42,42! 43,56! 6,84! 5,113! 0,113", colors.cape, mirror=True)
    renderer.draw_halftone("45,60! 38,78 30,102 31,116 37,140! 20,140! 19,104 24,80 36,68", 0.38)
    for side in renderer.iter_sides():
        _draw_arm(side, colors)
        side.draw_stroke("22,82 17,94 17,108", 1.3)
        side.draw_stroke("8,42 20,40 32,43", 1.2)
        for muscle in _MUSCLES if is_muscular else ():
            side.draw_stroke(muscle, 1.5)
    renderer.draw_shape("0,122 33,120! 38,141! 0,141", colors.cape, 1.2, mirror=True)
    renderer.draw_shape("0,113 31,111! 33,122! 0,125", colors.trim, 1.2, mirror=True)
    renderer.draw_shape("-7,111! 7,111! 7,126! -7,126!", colors.trim, 1.2)
    for side in renderer.iter_sides():
        side.draw_shape("14,111! 22,110! 22.5,125! 14,126!", colors.trim)
        side.draw_shape(_FIST, colors.cape, 1.3)
        for y in (110, 115, 120):
            side.draw_stroke(f"31,{y} 36,{y - 1} 41,{y + 1}", 1.1)
    renderer.draw_shape("0,14 13,14! 14,31! 0,42", colors.cape, 1.2, mirror=True)
    renderer.fill_shape("-13,20! 13,20! 14,30! 3,35 -9,31")
    for side in renderer.iter_sides() if has_cape else ():
        side.draw_shape("13,28! 28,32 42,38! 26,43 10,42!", colors.cape, 1.2)
        side.draw_ellipse((13, 41), 3.6, 3.2, colors.trim, 0.9)
    badge = renderer.transform(0, 62, x_scale=1 / abs(renderer.x_scale))
    badge.draw_ellipse((0, 0), 17, 16, colors.trim, 1.2)
    badge.fill_shape(rng.choice(_EMBLEMS))


def _draw_arm(side: PathRenderer, colors: ColorScheme) -> None:
    side.draw_shape(_UPPER_ARM, colors.suit, 1.4)
    side.draw_halftone("44,66! 56,72 72,84! 70,93! 55,79", 0.45)
    side.draw_shape(_FOREARM, colors.suit, 1.4)
    side.draw_shape(_GLOVE, colors.cape, 1.3)
    side.draw_stroke("47,61 57,63 64,57", 1.4)
    side.draw_stroke(
        "45,43 53,43 58,50", 1.8, palette.SKY if colors.suit is palette.NAVY else palette.WHITE
    )


def _draw_eye_slits(head: PathRenderer) -> None:
    for side in head.iter_sides():
        side.draw_shape("3.6,-2! 15.6,-7! 14,-1.4 8,0", palette.WHITE, 0.9)


def _draw_hair(head: PathRenderer, hair: PaletteColor) -> None:
    swept = "-21,-6! -25,-22 -16,-36 2,-40 20,-35 25,-22 21,-6! 17,-18 8,-22! -1,-15! -15,-21"
    head.draw_shape(swept, hair, 1.2)
    faces.draw_hair_strands(head, hair, 1.4, "-19,-21 -13,-31 -2,-34", "-11,-25 -6,-29 4,-30")


def _draw_cowl(head: PathRenderer, rng: Random, colors: ColorScheme) -> None:
    horns = rng.choice(
        ("10,-29! 21,-30 27,-42! 30,-26 21,-17!", "19,-12! 36,-30! 32,-17! 34,-14! 28,-6! 21,6!")
    )
    for side in head.iter_sides():
        side.draw_shape("17,-6 23,-9 25.6,-2 23,9 18,9", colors.cape)
        side.draw_shape(horns, colors.trim, 1.1)
    head.draw_shape(_COWL, colors.cape, 1.2, mirror=True)
    head.fill_shape("0,-6! 10,-11 19,-12! 18,0 9,4 3,1 0,7!", mirror=True)
    head.draw_stroke("-16,-15 -13,-25 -4,-27", 1.8, palette.WHITE)
    _draw_eye_slits(head)


def _draw_domino_mask(head: PathRenderer, rng: Random, colors: ColorScheme) -> None:
    head.draw_shape("20,-9! 32,-12 44,-4! 33,-5! 41,6! 28,-1 20,-3!", colors.cape)
    head.draw_shape(_DOMINO, colors.cape, mirror=True)
    _draw_eye_slits(head)
    _draw_hair(head, colors.hair)


def _draw_hood(head: PathRenderer, rng: Random, colors: ColorScheme) -> None:
    head.fill_shape("0,-31 16,-29 25,-10 25,9! 13,4 0,7!", mirror=True)
    head.draw_shape("0,-42 20,-36 30,-10 29,10! 21,-11 9,-19 0,-13!", colors.cape, 1.2, mirror=True)
    head.draw_stroke("-22,-14 -15,-28 -4,-36", 1.6, palette.WHITE)
    _draw_eye_slits(head)


def _draw_full_mask(head: PathRenderer, rng: Random, colors: ColorScheme) -> None:
    head.draw_shape("0,-32 16,-31 23,-16 26,0 21,17 9,31 0,32", colors.suit, 1.4, mirror=True)
    head.draw_halftone("11,-28 21,-17 24,0 19,17 7,30! 13,12 16,-8", 0.35)
    crest = rng.choice(("0,-32 5,-31! 3,-12! 0,-6!", "0,-21! 15,-28! 18,-23! 0,-11!"))
    head.draw_shape(crest, colors.trim, 0.9, mirror=True)
    for side in head.iter_sides():
        side.fill_shape("2,1! 21,-15! 22,0 12,9")
        side.fill_shape("6,0.6! 18.6,-9.6! 18.6,0 12,5", palette.WHITE)
    head.draw_stroke("-6,19 0,17.6 6,19", 1.2)


def _draw_hat_and_scarf(head: PathRenderer, rng: Random, colors: ColorScheme) -> None:
    head.fill_shape("0,-16 20,-16! 20,2 10,4 0,1", mirror=True)
    _draw_eye_slits(head)
    head.draw_shape("18,16! 34,12 52,22! 40,22! 48,33! 30,23 16,24!", colors.trim)
    head.draw_shape("0,3! 10,6 21,5! 20,21 9,35 0,44!", colors.trim, 1.2, mirror=True)
    for fold in ("19,9 8,13 -4,12", "18,14 8,22 -9,20", "14,23 7,31 -3,33"):
        head.draw_stroke(fold, 1.1)
    faces.draw_fedora(
        head.transform(0, 1, x_scale=1.08), colors.cape, rng.choice((colors.trim, palette.BLACK))
    )


def _draw_goggles(head: PathRenderer, rng: Random, colors: ColorScheme) -> None:
    head.draw_shape(
        "0,-33 16,-32 24,-17 26,2 22,20! 16,22! 17,-10! 0,-13", colors.cape, 1.2, mirror=True
    )
    head.draw_shape("0,-37 3.4,-35! 3,-14! 0,-13", colors.trim, mirror=True)
    head.fill_shape("-25,-7! 25,-7! 25,0! -25,0!")
    lens = rng.choice((palette.YELLOW, palette.RED, palette.SKY))
    for side in head.iter_sides():
        side.draw_ellipse((10, -3.6), 9, 8, palette.GRAY, 1.1)
        side.draw_ellipse((10, -3.6), 6.2, 5.4, lens, 0.8)
    for x in (-13, 7):
        head.draw_stroke(f"{x},-1.6 {x + 2},-5 {x + 5},-6.6", 1.6, palette.WHITE)


_MASK_RENDERERS = (
    _draw_cowl,
    _draw_domino_mask,
    _draw_hood,
    _draw_full_mask,
    _draw_hat_and_scarf,
    _draw_goggles,
)
