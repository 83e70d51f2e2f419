"""Rebuild bot/images/fonts: `python scripts/subset_fonts.py DIRECTORY`. Requires fonttools.

DIRECTORY contains the unpacked @expo-google-fonts npm packages, at any depth.
"""

import json
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._g_l_y_f import flagOverlapSimple
from fontTools.ttLib.tables.ttProgram import Program

OUTPUT_DIRECTORY = Path(__file__).parent.parent / "bot/images/fonts"


def decode_code_points(codec: str, first_row: int, last_row: int) -> set[int]:
    """Return the code points in rows `first_row` to `last_row` of a national character set."""
    code_points = set()
    for row in range(first_row, last_row + 1):
        for cell in range(0x40, 0xFF):
            with suppress(UnicodeDecodeError):
                code_points.add(ord(bytes((row, cell)).decode(codec)))
    return code_points


HAN_CODE_POINTS = {
    *decode_code_points("gb2312", 0xB0, 0xF7),
    *decode_code_points("big5", 0xA4, 0xC6),
    *decode_code_points("euc_jp", 0xB0, 0xF4),
    *range(0x2600, 0x2700),
    *range(0x3001, 0x3100),
    *range(0xFF01, 0xFF5F),
}
JOINER_CODE_POINTS = {0x20, 0x200C, 0x200D, 0x25CC}
ALL_CODE_POINTS = set(range(0x20, 0x20000))
SOURCE_FONTS = {
    "Bangers": ("Bangers_400Regular", ALL_CODE_POINTS),
    "Anton": ("Anton_400Regular", ALL_CODE_POINTS),
    "UnifrakturCook": ("UnifrakturCook_700Bold", None),  # a reserved name forbids subsetting
    "FiraSans": ("FiraSansExtraCondensed_700Bold", ALL_CODE_POINTS),
    "Rubik": ("Rubik_700Bold", ALL_CODE_POINTS),
    "Mukta": ("Mukta_700Bold", {*range(0x900, 0x980), *JOINER_CODE_POINTS}),
    "Kanit": ("Kanit_700Bold", {*range(0xE00, 0xE80), *JOINER_CODE_POINTS}),
    "NotoEmoji": ("NotoEmoji_700Bold", {*range(0x2190, 0x20000), *JOINER_CODE_POINTS}),
    "NotoSansSC": ("NotoSansSC_700Bold", HAN_CODE_POINTS),
    "NotoSansKR": ("NotoSansKR_700Bold", {*range(0x3131, 0x3164), *range(0xAC00, 0xD7A4)}),
}


def optimize_rasterization(font: TTFont) -> None:
    """Disable FreeType's autohinting and overlap handling, which do not affect solid text."""
    font["fpgm"] = newTable("fpgm")  # FreeType autohints a font that has no font program
    font["fpgm"].program = Program()
    font["fpgm"].program.fromAssembly("PUSHB[] 0 POP[]")
    for name in font.getGlyphOrder():  # it oversamples a glyph with this flag 16 times
        glyph = font["glyf"][name]
        if glyph.numberOfContours > 0:
            glyph.flags[0] &= ~flagOverlapSimple


def main(source_directory: Path) -> None:
    coverage = {}
    for name, (stem, code_points) in SOURCE_FONTS.items():
        source = next(source_directory.rglob(f"{stem}.ttf"))
        target = OUTPUT_DIRECTORY / f"{name}.ttf"
        font = TTFont(source, recalcTimestamp=False)
        if code_points is None:
            shutil.copyfile(source, target)
        else:
            subsetter = subset.Subsetter(subset.Options(hinting=False, name_IDs=["*"]))
            subsetter.populate(unicodes=code_points)
            subsetter.subset(font)
            optimize_rasterization(font)
            font.save(target)
        license_ = (source.parent.parent / "LICENSE_FONT").read_text("utf-8")
        (OUTPUT_DIRECTORY / f"{name}-OFL.txt").write_text(license_, "utf-8")
        coverage[name] = "".join(map(chr, sorted(font.getBestCmap())))
    coverage_json = json.dumps(coverage, ensure_ascii=False, indent=0)
    (OUTPUT_DIRECTORY / "coverage.json").write_text(coverage_json + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
