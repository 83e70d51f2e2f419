"""Draw a bad guy's portrait, seeded by the bad guy's id."""

from random import Random

from bot.images.rendering import faces, palette
from bot.images.rendering.canvas import Canvas
from bot.images.rendering.geometry import Box
from bot.images.rendering.palette import PaletteColor
from bot.images.rendering.path_renderer import PathRenderer
lazy from bot.images.rendering.fonts import Font

THUMBNAIL_SIZE = 160
"""The width and the height, in pixels."""
_SUPERSAMPLING_FACTOR = 2

_CLOTHING_COLORS = (
    palette.NAVY,
    palette.PURPLE,
    palette.GREEN,
    palette.BROWN,
    palette.RED,
    palette.BLUE,
    palette.GRAY,
    palette.BLACK,
)
_SHOULDERS = "0,27 13,28 22,35 43,41 50,70! 0,70"
_AFRO = "0,-43 18,-40 31,-25 33,-5 24,9 0,12"
_MANE = "0,-35 17,-33 26,-17 26,8 32,32! 18,37 0,30"
_BOB = "0,-35 17,-33 26,-17 26,5 28,20! 14,23 0,20"
_SHAG = "0,-34 17,-32 25,-16 24,2 28,17! 20,15! 20,21! 0,18"
_ROUND_FRINGE = "0,-32 15,-31 22,-19 21,-3! 17,-7 15,-18 0,-20"
_PARTED_FRINGE = "0,-33 15,-32 23,-18 23,8! 18,0 15,-14 0,-24!"
_BANGS = "0,-33 15,-32 23,-18 23,10! 18,4 17,-13! 0,-12"
_WIDOWS_PEAK = "0,-34 15,-33 22,-20 20,-3! 17,-7 16,-21 8,-22 0,-16!"
_POMPADOUR = "0,-41 16,-39 23,-24 20,6! 16,7! 17,-6 15,-19 0,-21"
_MALE_HAIRSTYLES = (
    ("", _WIDOWS_PEAK), ("", _POMPADOUR), (_AFRO, _ROUND_FRINGE), (_SHAG, _PARTED_FRINGE),
    ("", _ROUND_FRINGE), ("", ""),
)  # fmt: skip
_FEMALE_HAIRSTYLES = (
    (_MANE, _PARTED_FRINGE),
    (_BOB, _BANGS),
    (_AFRO, _ROUND_FRINGE),
    (_MANE, _BANGS),
)
_MUSTACHES = (
    "0,11 7,11 11,15 11,26! 7.5,26! 7.5,16 0,15",
    "0,11 6,10.6 11,16! 5,15 0,14",
    "0,12.6 4,12 9,14.4! 0,14",
)


def render_thumbnail_png(id_: str, name: str, *, is_kingpin: bool) -> bytes:
    size = THUMBNAIL_SIZE * _SUPERSAMPLING_FACTOR
    canvas = Canvas.create_blank(size, size)
    draw_portrait(canvas, canvas.box, id_, name, is_kingpin=is_kingpin)
    return canvas.encode_reduced_png(_SUPERSAMPLING_FACTOR)


def draw_portrait(
    canvas: Canvas, box: Box, id_: str, name: str, *, is_kingpin: bool = False
) -> None:
    rng = Random(f"mug {id_}")
    is_female = faces.is_female_name(name)
    with canvas.open_panel(
        box, palette.RED if is_kingpin else palette.SKY, max(box.width / 70, 4)
    ) as panel:
        _draw_background(panel, is_kingpin=is_kingpin)
        renderer = _create_renderer(panel, rng.choice((1, -1)) * rng.uniform(0.94, 1.08))
        skin = rng.choice(faces.SKIN_COLORS)
        hair_colors = [palette.BLACK, palette.GRAY]
        if skin is palette.PEACH:
            hair_colors += [palette.BROWN, palette.YELLOW, palette.ORANGE]
        hair = rng.choice((palette.BLACK, palette.BLACK, *hair_colors))
        back, fringe = rng.choice(_FEMALE_HAIRSTYLES if is_female else _MALE_HAIRSTYLES)
        has_hat = back != _AFRO and rng.random() < (0.15 if is_female else 0.42)
        if back:
            renderer.draw_shape(back, hair, 1.2, mirror=True)
        _draw_clothes(renderer, rng, skin, is_kingpin=is_kingpin)
        jaw = rng.choice((faces.SQUARE_JAW, faces.HEAVY_JAW, faces.LONG_JAW))
        faces.draw_head(renderer, faces.FINE_JAW if is_female else jaw, skin)
        (_draw_female_face if is_female else _draw_male_face)(renderer, rng, hair)
        _draw_eyes(renderer, rng)
        _draw_hair(
            renderer,
            _ROUND_FRINGE if has_hat and fringe == _POMPADOUR else fringe,
            hair,
            bool(back),
        )
        if has_hat:
            _draw_hat(renderer, rng)
        _draw_accessories(renderer, rng, is_kingpin=is_kingpin)


def draw_silhouette(canvas: Canvas, box: Box) -> None:
    """Draw the silhouette of a Kingpin who is not yet known."""
    with canvas.open_panel(box, palette.RED, max(box.width / 70, 4)) as panel:
        _draw_background(panel, is_kingpin=True)
        renderer = _create_renderer(panel, 1.1)
        for outline in (_SHOULDERS, faces.HEAVY_JAW):
            renderer.fill_shape(outline, mirror=True)
        faces.draw_fedora(renderer, palette.BLACK, palette.BLACK)
        face = Box.from_path(renderer.to_canvas_path([(-20, -12), (20, 26)]))
        panel.draw_text("?", face, Font.DISPLAY, face.height * 0.85, palette.YELLOW)


def _create_renderer(panel: Canvas, x_scale: float) -> PathRenderer:
    return PathRenderer(panel, panel.box.get_point(0.5, 0.46), panel.box.height / 94, x_scale)


def _draw_background(panel: Canvas, *, is_kingpin: bool) -> None:
    box = panel.box
    panel.draw_gradient(
        palette.BLACK if is_kingpin else palette.BLUE, 0, 0.55, 10 if box.width < 400 else 16
    )
    for n in range(0 if is_kingpin else 7):
        panel.draw_line(
            box.get_point(0, (n + 0.5) / 7),
            box.get_point(1, (n + 0.5) / 7),
            box.height / 90,
            palette.WHITE,
        )


def _draw_clothes(
    renderer: PathRenderer, rng: Random, skin: PaletteColor, *, is_kingpin: bool
) -> None:
    coat = rng.choice(_CLOTHING_COLORS)
    shirt = rng.choice((palette.WHITE, palette.YELLOW, palette.ORANGE, palette.WHITE))
    style = 0 if is_kingpin else rng.randrange(4)
    coat, shirt = (palette.WHITE, palette.PURPLE) if is_kingpin else (coat, shirt)
    renderer.draw_shape(_SHOULDERS, coat, 1.3, mirror=True)
    renderer.draw_halftone("26,38 42,42 49,70! 30,70!", 0.4)
    if style == 3:
        for y in (44, 52):
            renderer.draw_stroke(f"-42,{y + 2} 0,{y - 1} 42,{y + 2}", 3.4, shirt)
    else:
        renderer.draw_shape("0,28 15,30! 5,70! 0,70", shirt, mirror=True)
    renderer.draw_shape(f"0,10 12,10! 12.5,30! 0,{52 if style == 1 else 41}", skin, mirror=True)
    renderer.fill_shape("-12,18! 12,18! 12.5,30! 2,35 -8,30")
    if style == 2:
        renderer.draw_shape("0,31 14,25! 15,36! 0,42", shirt, mirror=True)
    for side in renderer.iter_sides() if style < 3 else ():
        side.draw_shape("15,29! 29,41! 23,45! 28,49! 8,70! 6,66!", coat)
        if style < 2:
            side.draw_shape("13,27! 21,47! 10,43! 1,38!" if style else "13,28! 13,45! 1,37!", shirt)
    if style == 0:
        renderer.draw_shape("0,37 3.6,38! 2.4,43! 6,62! 0,68", palette.RED, 0.9, mirror=True)
    if style == 1:
        renderer.draw_stroke("-8,40 0,53 8,40", 1.5, palette.YELLOW)
        renderer.draw_ellipse((0, 51), 3, 3, palette.YELLOW, 0.7)


def _draw_male_face(renderer: PathRenderer, rng: Random, hair: PaletteColor) -> None:
    if rng.random() < 0.4:
        renderer.draw_halftone("0,11 9,11 17,6! 16,18 8,27 0,28", 0.3, mirror=True)
    for side in renderer.iter_sides():
        side.draw_stroke("6.5,8 11,12 12,19", 0.8)
    faces.draw_mouth(renderer, rng)
    if rng.random() < 0.45:
        renderer.draw_shape(rng.choice(_MUSTACHES), hair, 0.6, mirror=True)
    faces.draw_nose(renderer, rng)
    renderer.draw_stroke("-9,-16 0,-14.5 9,-16", 0.7)


def _draw_female_face(renderer: PathRenderer, rng: Random, hair: PaletteColor) -> None:
    faces.draw_nose(renderer, rng, is_small=True)
    faces.draw_lips(renderer)
    for side in renderer.iter_sides():
        side.fill_shape(
            "4,-4! 8,-8.6 15,-8 17,-5!", palette.BLUE if hair is palette.BLACK else palette.PURPLE
        )
        side.draw_ellipse((21.5, 11), 3, 3.6, palette.YELLOW, 0.7)


def _draw_eyes(renderer: PathRenderer, rng: Random) -> None:
    pupil_offset = rng.choice((-1.6, 0, 1.6))
    is_hooded = rng.random() < 0.6
    eyewear_roll = rng.random()
    brow_width, has_raised_brow = rng.uniform(2.2, 4), rng.random() < 0.35
    for direction, side in zip((1, -1), renderer.iter_sides(), strict=True):
        faces.draw_eye(side, pupil_offset * direction, is_hooded=is_hooded)
        side.draw_stroke("6,1.6 10,3 14,1", 0.7)
        is_raised = has_raised_brow and direction > 0
        side.draw_stroke("3,-9 10,-14 17,-9" if is_raised else "2,-6 9,-9.5 17,-10", brow_width)
    if eyewear_roll < 0.18:
        for side in renderer.iter_sides():
            side.draw_shape("2,-7! 17,-7.6! 18,0 13,6 5,4", palette.BLACK, 0.6)
            side.draw_stroke("7,1 12,-5", 1.4, palette.WHITE)
        renderer.draw_stroke("-20,-6 0,-6.6 20,-6", 1.6)
    elif eyewear_roll < 0.25:
        renderer.draw_stroke("-19,-19 0,-10 20,0", 1.8)
        renderer.draw_shape("3,-8! 16,-5! 15,3 9,5 3,1", palette.BLACK, 0.6)


def _draw_hair(
    renderer: PathRenderer, fringe: str, hair: PaletteColor, has_back_hair: bool
) -> None:
    if not fringe:
        renderer.draw_stroke("-13,-20 -10,-25 -3,-26", 2, palette.WHITE)
        return
    renderer.transform(0, 1.4, x_scale=0.95).fill_shape(fringe, mirror=True)
    renderer.draw_shape(fringe, hair, 0 if has_back_hair else 0.9, mirror=True)
    strands = ("-18,-17 -15,-27 -5,-30", "-13,-22 -10,-26 -4,-27", "6,-29 14,-27 18,-19")
    faces.draw_hair_strands(renderer, hair, 1.1, *strands)


def _draw_hat(renderer: PathRenderer, rng: Random) -> None:
    hat_color = rng.choice(_CLOTHING_COLORS)
    match rng.randrange(4):
        case 0:
            renderer.draw_shape("0,-42 15,-39 22,-26 21,-17! 0,-17", hat_color, 1.2, mirror=True)
            renderer.draw_shape("0,-25 22,-22! 22,-12! 0,-15", hat_color, mirror=True)
            for x in range(-18, 19, 6):
                renderer.draw_stroke(f"{x},-22.5 {x},-15", 0.8)
        case 1:
            renderer.draw_shape("-21,-14! -28,-25 -14,-39 12,-41 29,-28 21,-14!", hat_color, 1.2)
            renderer.draw_shape("0,-24 15,-22 23,-13! 10,-12 0,-11", hat_color, mirror=True)
            renderer.draw_halftone("0,-24 15,-22 23,-13! 10,-12 0,-11", 0.45, mirror=True)
        case _:
            faces.draw_fedora(
                renderer, hat_color, palette.RED if hat_color is palette.BLACK else palette.BLACK
            )


def _draw_accessories(renderer: PathRenderer, rng: Random, *, is_kingpin: bool) -> None:
    mark_roll = rng.random()
    if mark_roll < 0.2:
        renderer.draw_stroke("-15,3 -13,9 -13.5,16", 1.1, palette.RED)
        for y in (6, 9.5, 13):
            renderer.draw_stroke(f"-16,{y} -11,{y - 0.6}", 0.7)
    elif mark_roll < 0.3:
        renderer.draw_shape("-17,7! -9,3.6! -7.6,7! -15.6,10.4!", palette.WHITE, 0.6)
    if is_kingpin:
        renderer.draw_shape("4,15.6! 22,18! 21.4,23! 3.6,19!", palette.BROWN, 0.8)
        renderer.draw_ellipse((22, 20.5), 1.6, 2.5, palette.ORANGE, 0.6)
        renderer.draw_stroke("24,17 30,11 25,4 32,-5 29,-11", 2, palette.WHITE)
    elif rng.random() < 0.22:
        renderer.draw_shape("4,16.4! 18,20! 17.4,22.4! 3.4,18.6!", palette.WHITE, 0.6)
        renderer.draw_ellipse((18, 21.2), 1.3, 1.3, palette.RED)
        renderer.draw_stroke("20,19 27,14 24,8 30,2", 1.4, palette.WHITE)
