"""The facial features of both bad guys and heroes. A head is about 40 by 56 units."""

import re
from random import Random

from bot.images.rendering import palette
from bot.images.rendering.palette import PaletteColor
from bot.images.rendering.path_renderer import PathRenderer

SKIN_COLORS = (palette.PEACH, palette.PEACH, palette.TAN, palette.BROWN)
SQUARE_JAW = "0,-29 14,-28 20,-16 19,2 19,17! 9,28! 0,28.5"
HEAVY_JAW = "0,-29 13,-28 19,-17 19,0 24,14 17,28 0,31"
LONG_JAW = "0,-29 14,-28 20,-16 19,3 15,19 7,31 0,31"
FINE_JAW = "0,-29 14,-28 20,-16 19.5,4 15,17 5,27 0,27.5"

# The female names that the bot generates, so that their portraits match.
FEMALE_NAMES = frozenset({
    "angie", "bernice", "carla", "cleo", "connie", "darlene", "dolores", "fay", "irma", "lorna",
    "marge", "mona", "nadine", "pearl", "renata", "rita", "roxy", "stella", "trixie", "vera",
    "wanda", "willa", "yvonne",
})  # fmt: skip
_FEMALE_TITLES = frozenset({
    "girl", "lady", "ma", "madam", "madame", "mama", "miss", "mrs", "ms", "queen", "she", "sister",
    "widow", "woman",
})  # fmt: skip
_NOSES = (
    "1.5,-4 2.5,3 5.5,8! 1,10.5 -3,9",
    "2,-3 2.5,2 7,6 6,10 0,10.5 -5,9.5 -5,6",
    "1,-4 4.5,0! 3,4! 6,8.5! 0,11! -3.5,9",
)


def is_female_name(name: str) -> bool:
    return not (FEMALE_NAMES | _FEMALE_TITLES).isdisjoint(re.findall(r"\w+", name.lower()))


def draw_lips(renderer: PathRenderer) -> None:
    renderer.draw_shape("0,15! 2.6,13.6 7.6,17! 3.6,20.6 0,20.6", palette.RED, 0.6, mirror=True)
    renderer.draw_stroke("-7.6,17.2 0,16.6 7.6,17", 1)


def draw_head(renderer: PathRenderer, jaw: str, skin: PaletteColor) -> None:
    for side in renderer.iter_sides():
        side.draw_shape("17,-4 22,-7 24,-2 22,7 18,8", skin)
        side.draw_stroke("20,-2 22,-3 21,4", 0.7)
    renderer.draw_shape(jaw, skin, 1.2, mirror=True)
    renderer.draw_halftone("10,-26 18,-19 19,2 16.5,17 7,27! 11,16 10,8! 15,3 13,-10", 0.24)


def draw_nose(renderer: PathRenderer, rng: Random, *, is_small: bool = False) -> None:
    renderer.draw_stroke("2,2 4,8! 1,9.8 -2,9" if is_small else rng.choice(_NOSES), 1.2)


def draw_eye(side: PathRenderer, pupil_offset: float, *, is_hooded: bool = False) -> None:
    side.draw_shape("4,-2! 7,-5.4 12,-5.6 14.6,-3! 11,-0.2 7,-0.2", palette.WHITE, 0.5)
    side.draw_ellipse((9.2 + pupil_offset, -3), 2.1, 2.3, palette.BLACK)
    side.draw_stroke("3.4,-2.6 8,-5 15.6,-3.8" if is_hooded else "3.4,-2.2 9,-6.6 15.6,-3.4", 2)


def draw_mouth(renderer: PathRenderer, rng: Random) -> None:
    match rng.randrange(4):
        case 0:
            renderer.draw_shape("-8,18! -3,15 4,14.5 9,13.5! 8,19! 0,18.8", palette.WHITE, 0.9)
            for x in (-3, 1, 5):
                renderer.draw_stroke(f"{x},15 {x},18.6", 0.6)
        case 1:
            renderer.draw_stroke("-8,19 -4,15.5 4,15.5 8,19", 1.7)
        case 2:
            renderer.draw_stroke("-7,17 0,18 6,16 9,13.5", 1.7)
            renderer.draw_stroke("8,12 10.5,13.5 10.5,16", 0.8)
        case _:
            renderer.draw_stroke("-8,17.6 -2,16 8,17", 1.7)
    renderer.draw_stroke("-3.6,22 0,21.2 3.6,22", 1.4)


def draw_hair_strands(
    renderer: PathRenderer, hair: PaletteColor, line_width: float, *outlines: str
) -> None:
    """Draw strands in blue on black hair, and in black on other colors."""
    for outline in outlines:
        renderer.draw_stroke(
            outline, line_width, palette.BLUE if hair is palette.BLACK else palette.BLACK
        )


def draw_fedora(renderer: PathRenderer, hat_color: PaletteColor, band_color: PaletteColor) -> None:
    renderer.draw_shape("0,-37 9,-42 17,-38 20,-19! 0,-18", hat_color, 1.2, mirror=True)
    renderer.draw_shape("0,-25 19,-27! 20,-19! 0,-17", band_color, mirror=True)
    renderer.draw_stroke("-7,-37 -9,-33 -8,-29", 1.2)
    renderer.draw_shape(
        "-34,-19! -20,-22 0,-20 20,-23 35,-23! 26,-14 2,-11 -22,-13", hat_color, 1.2
    )
