"""Escape, format and truncate text for Discord markdown."""

import re
from fractions import Fraction
from functools import lru_cache

# discord.py's escape_markdown does not escape masked links, mentions, timestamps or lists.
_MARKUP = re.compile(
    r"[\\*_~|`\[\]<>@]"
    r"|#(?=[#\s])"  # a heading
    r"|:(?=[^\s\\])|\.(?=[^\W\d_])"  # a link, a bare domain or an emoji's name
    r"|^-|^\+(?=\s)"  # a list, or subtext
    r"|\.(?:(?<=^\d\.)|(?<=^\d\d\.))(?=\s)",  # a numbered list
    re.MULTILINE,
)


@lru_cache(maxsize=512)  # the same names and labels recur on many cards
def escape_markdown(text: str) -> str:
    """Escape `text` so that Discord shows it literally, with no markup, mention or link."""
    return _MARKUP.sub(r"\\\g<0>", text)


def format_bold(text: str) -> str:
    return f"**{escape_markdown(text)}**"


def format_italic(text: str) -> str:
    return f"*{escape_markdown(text)}*" if text else ""


def format_subtext(markdown: str) -> str:
    return f"-# {markdown}" if markdown else ""


def format_quote(text: str) -> str:
    """Return `text` as a block quote, with a trailing newline that ends the quote."""
    return "".join(f"> {escape_markdown(line)}\n" for line in text.splitlines() if line)


def join_with_dots(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def truncate_text(text: str, limit: int) -> str:
    """Truncate `text` to `limit` UTF-16 code units, which is stricter than code points."""
    if len(text) * 2 <= limit or count_utf16_units(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def count_utf16_units(text: str) -> int:
    return len(text.encode("utf-16")) // 2 - 1  # minus the BOM; "utf-16-le" is slower


def format_faces(dice: tuple[int, ...]) -> str:
    return " ".join(f"` {face} `" for face in dice)


def format_track(filled: int, size: int) -> str:
    return "■" * min(filled, size) + "□" * max(size - filled, 0)


def format_percent(chance: Fraction) -> str:
    """Format `chance` as a whole percentage. Only exactly 0 and 1 are shown as 0% and 100%."""
    rounded = f"{chance.numerator / chance.denominator:.0%}"
    return (
        rounded if chance.denominator == 1 else {"0%": "<1%", "100%": ">99%"}.get(rounded, rounded)
    )
