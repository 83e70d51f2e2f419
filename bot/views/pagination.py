"""Split a list into pages."""

from collections.abc import Sequence

from bot.views.message import Button, Route
from rules.types import FrozenStruct


class Page[T](FrozenStruct):
    number: int
    """Zero-based."""
    items: Sequence[T]
    buttons: list[Button]
    footer: str


def paginate[T](
    items: Sequence[T], page_index: int, size: int, route: Route, total: int = 0
) -> Page[T]:
    """Return one page of `items`. Its buttons append a page index to `route`.

    If `total` gives the length of the whole list, `items` may end after that page.
    """
    last_index = max((total or len(items)) - 1, 0) // size
    index = min(max(page_index, 0), last_index)
    links = (("‹ Back", index - 1), ("More ›", index + 1))
    return Page(
        index,
        items[index * size : (index + 1) * size],
        [Button(label, (*route, target)) for label, target in links if 0 <= target <= last_index],
        f"Page {index + 1} of {last_index + 1}" if last_index else "",
    )
