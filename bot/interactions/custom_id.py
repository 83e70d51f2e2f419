"""Format and parse the `custom_id` of a component or a modal.

The format is `campaign~generation~digests~nonce:route:argument:...`, without trailing `~`. It
holds everything that a handler needs, so a component still works after a restart.
"""

import secrets
from collections.abc import Iterable
from itertools import batched

from bot.views.message import Route
from bot.views.modal import DIGEST_LENGTH
from rules.types import FrozenStruct


class Scope(FrozenStruct):
    """The state that a component was made for."""

    campaign_id: str = ""
    """Empty in a response that belongs to no campaign."""
    generation: str = ""
    """The store's generation, which changes with each restore."""


class CustomId(FrozenStruct):
    scope: Scope
    route: str
    arguments: list[str]
    digests: frozenset[str]
    """For a modal, the digest of each field as it was shown."""


def format_component_id(scope: Scope, route: Route) -> str:
    return _join_segments(f"{scope.campaign_id}~{scope.generation}".rstrip("~"), route)


def format_modal_id(scope: Scope, route: Route, digests: Iterable[str]) -> str:
    """Include a nonce: mobile clients show a modal's previous text if its `custom_id` repeats."""
    parts = (scope.campaign_id, scope.generation, "".join(digests), secrets.token_urlsafe(3))
    return _join_segments("~".join(parts), route)


def parse_custom_id(text: str) -> CustomId:
    prefix, _, remainder = text.partition(":")
    campaign_id, generation, digests, *_ = f"{prefix}~~".split("~")
    route, *arguments = remainder.split(":")
    digest_set = frozenset(map("".join, batched(digests, DIGEST_LENGTH, strict=False)))
    return CustomId(Scope(campaign_id, generation), route, arguments, digest_set)


def _join_segments(prefix: str, route: Route) -> str:
    return ":".join([prefix, *["" if part is None else str(part) for part in route]])
