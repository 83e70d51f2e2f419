"""The 16 colors of every image."""

from enum import IntEnum


class PaletteColor(IntEnum):
    PAPER, BLACK, WHITE, RED, YELLOW, BLUE, SKY, NAVY = range(8)
    GREEN, ORANGE, PURPLE, GRAY, PEACH, TAN, BROWN, CORK = range(8, 16)


RGB_BYTES = bytes.fromhex(
    "F1E4C3 1C1719 FFFAEA D62F27 FBCB2B 2174B8 94CBDB 1E2B55"
    "43935A EE8125 703B8C 9C978C F5C49C CE8F5C 8A5433 D2B47C"
)

PAPER, BLACK, WHITE, RED, YELLOW, BLUE, SKY, NAVY = list(PaletteColor)[:8]
GREEN, ORANGE, PURPLE, GRAY, PEACH, TAN, BROWN, CORK = list(PaletteColor)[8:]
