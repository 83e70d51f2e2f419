"""Parse and format trait lists, such as `Dexterity, Marksmanship (Master, Lucky), Rifles`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rules import names
from rules.errors import ActionError
from rules.spy.sheet import CUSTOM_LIMIT, TRAIT_LIMIT, Agent, Enhancement, Trait, TraitType

MAX_LIST_LENGTH = 4_000  # characters in one of Discord's text inputs

# The game's own examples join traits with a plus. "C++" and "A+ liar" are not split.
_PLUS_PATTERN = re.compile(r"(?<!\S)\+(?!\S)|(?<![^\s\w])\+(?=[^\W\d])")
_PARENTHESIZED_PATTERN = re.compile(r"[(\uff08]([^()\uff08\uff09]*)[)\uff09]")
_PARENTHESIS_PATTERN = re.compile(r"[()\uff08\uff09]")
# Matches a leading bullet or conjunction, and a trailing period.
_PROSE_PATTERN = re.compile(r"^(?:[-*•]|and|&)\s+|(?<=\w\w\w)\.$")
_ENHANCEMENT_REGEX = f"(?:{'|'.join(Enhancement)})"
_ENHANCEMENT_LIST_REGEX = rf"{_ENHANCEMENT_REGEX}(?:[ ,/&]+(?:and )?{_ENHANCEMENT_REGEX})*+"
_UNPARENTHESIZED_PATTERN = re.compile(
    rf"\[({_ENHANCEMENT_LIST_REGEX})\]|: ?({_ENHANCEMENT_LIST_REGEX})(?= *(?:[,;+.\r\n]|$))",
    re.IGNORECASE,
)
"""Matches built-in enhancements written as `Aim [Master]` or `Aim: Master`."""
_ENHANCEMENTS_BY_NAME = {names.fold_name(enhancement): enhancement for enhancement in Enhancement}


def split_items(text: str) -> list[str]:
    return names.split_list(_PLUS_PATTERN.sub(",", text))


def _split_names(text: str) -> list[str]:
    """Split `text` into names, removing tabs, bullets and sentence punctuation."""
    items = split_items(text.replace("\t", ","))
    return [_PROSE_PATTERN.sub("", item) for item in items if item != "."]


def parse_traits(text: str, trait_type: TraitType = TraitType.SKILL) -> list[Trait]:
    """Parse a trait list. Parentheses after a name hold its built-in and custom enhancements."""
    entries = list(_parse_entries(_UNPARENTHESIZED_PATTERN.sub(r"(\1\2)", text)))
    _validate_count(len(entries))
    return [_parse_trait(name, trait_type, enhancement_text) for name, enhancement_text in entries]


def resolve_traits(agent: Agent, text: str) -> list[Trait]:
    """Return the traits of `agent` that `text` names."""
    by_folded_name = {names.fold_name(trait.name): trait for trait in agent.traits}
    by_name = {trait.name: trait for trait in agent.traits}
    return [
        by_folded_name.get(names.fold_name(name))
        or names.resolve_name(name, by_name, f"trait of {agent.name}'s")
        for name, _ in _parse_entries(text)
    ]


def parse_sheet_enhancements(agent: Agent, text: str) -> set[Enhancement]:
    """Return the enhancements in the parentheses of `text`. Raise if `agent` lacks one."""
    enhancements: set[Enhancement] = set()
    entries = zip(resolve_traits(agent, text), _parse_entries(text), strict=True)
    for trait, (_, enhancement_text) in entries:
        notes = {names.fold_name(note) for note in split_items(trait.custom)}
        others = ", ".join(
            item for item in split_items(enhancement_text) if names.fold_name(item) not in notes
        )
        for enhancement in _parse_trait(trait.name, trait.kind, others).enhancements:
            if enhancement not in trait.enhancements:
                raise ActionError(
                    f"{trait.name} is not {enhancement} on {agent.name}'s sheet. "
                    "Add that with Enhance a trait on /sheet, or leave it out."
                )
            enhancements.add(enhancement)
    return enhancements


def format_trait_list(agent: Agent, trait_type: TraitType) -> str:
    """Return the traits of `trait_type` as the edit modal shows them."""
    hidden = list_hidden_notes(agent)
    traits = (trait for trait in agent.traits if trait.kind is trait_type)
    return ", ".join(str(t) if t in hidden else t.format_with_custom() for t in traits)


def list_hidden_notes(agent: Agent) -> list[Trait]:
    """Return the traits whose `custom` is too long for the edit modal, or does not round-trip."""
    hidden = []
    for trait_type in TraitType:
        traits = [trait for trait in agent.traits if trait.kind is trait_type]
        text = ", ".join(trait.format_with_custom() for trait in traits)
        is_within_limit = len(text) <= MAX_LIST_LENGTH
        hidden += [t for t in traits if t.custom and not (is_within_limit and _can_round_trip(t))]
    return hidden


def _can_round_trip(trait: Trait) -> bool:
    try:
        return parse_traits(trait.format_with_custom(), trait.kind) == [trait]
    except ActionError:
        return False


def build_placeholders(count: int) -> list[Trait]:
    """Return `count` numbered traits, for a roll that gives only a pool size."""
    _validate_count(count)
    return [Trait(name=f"trait {number}") for number in range(1, count + 1)]


def build_trait(
    name: str, trait_type: TraitType, enhancements: Iterable[str], custom: str
) -> Trait:
    """Return a normalized trait. Raise if `name` contains a list delimiter or a parenthesis."""
    name, custom = names.clean_name(name), " ".join(names.clean_note(custom).split())
    if _PARENTHESIS_PATTERN.search(name) or split_items(name) != [name]:
        raise ActionError(
            f"“{name}” can't name one trait: commas, semicolons and pluses part traits, and "
            "parentheses come in pairs around enhancements, like Disguise (Master, Lucky)."
        )
    if len(custom) > CUSTOM_LIMIT:
        raise ActionError(
            f"A trait's custom enhancements hold {CUSTOM_LIMIT} characters, "
            f"and those of {name} have {len(custom):,}."
        )
    requested = set(enhancements)
    built_in = tuple(enhancement for enhancement in Enhancement if enhancement in requested)
    return Trait(name=name, kind=trait_type, enhancements=built_in, custom=custom)


def require_distinct(traits: Sequence[Trait]) -> tuple[Trait, ...]:
    """Return `traits` as a tuple. Raise if a name repeats or the count exceeds `TRAIT_LIMIT`."""
    _validate_count(len(traits))
    seen = set()
    for trait in traits:
        if (folded := names.fold_name(trait.name)) in seen:
            raise ActionError(f"{trait.name} is there twice. Each trait counts once.")
        seen.add(folded)
    return tuple(traits)


def list_completions(agent: Agent, text: str) -> list[str]:
    """Return the autocomplete suggestions for `text`, a partial list of the traits of `agent`."""
    remaining = {names.fold_name(trait.name): trait.name for trait in agent.traits}
    items = split_items(_PARENTHESIZED_PATTERN.sub("", text))
    selected: list[str] = []
    while items and names.fold_name(items[0]) in remaining:
        selected.append(remaining.pop(names.fold_name(items.pop(0))))
    if len(items) > 1:
        return []
    if items:
        return [", ".join((*selected, name)) for name in names.search_names(items[0], remaining)]
    # "Cars" is a whole trait, and may also be the start of "Cars of Italy".
    longer_names = [
        name
        for folded_name, name in remaining.items()
        if selected and folded_name.startswith(names.fold_name(selected[-1]))
    ]
    completions = [
        selected,
        *([*selected[:-1], name] for name in longer_names),
        *([*selected, name] for name in remaining.values()),
    ]
    return [", ".join(traits) for traits in completions if traits]


def _parse_entries(text: str) -> Iterator[tuple[str, str]]:
    """Yield each name in `text`, with the contents of the parentheses that follow it."""
    segments = [*_PARENTHESIZED_PATTERN.split(text), ""]
    for outside, inside in zip(segments[::2], segments[1::2], strict=True):
        trait_names = _split_names(outside)
        if inside and not trait_names:
            raise ActionError(
                "Enhancements follow their trait in one pair, like Cards (Lucky, Master)."
            )
        yield from ((name, "") for name in trait_names[:-1])
        yield from ((name, inside) for name in trait_names[-1:])


def _parse_trait(name: str, trait_type: TraitType, enhancement_text: str) -> Trait:
    built_in: list[Enhancement] = []
    custom = []
    for item in split_items(enhancement_text):
        if re.fullmatch(_ENHANCEMENT_LIST_REGEX, folded := names.fold_name(item), re.IGNORECASE):
            built_in.extend(_ENHANCEMENTS_BY_NAME[word] for word in folded.split() if word != "and")
        elif (
            " " not in item
            and len(item) > 3
            and (near_misses := names.list_near_misses(item, [*_ENHANCEMENTS_BY_NAME]))
        ):
            suggestion = _ENHANCEMENTS_BY_NAME[near_misses[0]]
            raise ActionError(
                f"“{item[:40]}” is no enhancement. Did you mean {suggestion}? "
                "To keep it as a custom one, add it with Enhance a trait on the sheet."
            )
        else:
            custom.append(item)
    return build_trait(name, trait_type, built_in, ", ".join(custom))


def _validate_count(count: int) -> None:
    if count > TRAIT_LIMIT:
        raise ActionError(f"A sheet or a roll holds {TRAIT_LIMIT} traits, and that is {count:,}.")
