"""Merge a rebuild draft with the changes made to its hero since the draft was started."""

from typing import Any

from rules.state import StateTransaction
from rules.street import hero_creation
from rules.street.gimmicks import normalize_scope
from rules.street.hero_creation import HeroBuild, HeroDraft
from rules.street.heroes import Hero
from rules.types import FrozenStruct, replace


class RebasedDraft(FrozenStruct):
    draft: HeroDraft
    conflicts: list[str]
    """Each part that both the draft and the sheet changed, with its value on the sheet."""


def finish_rebuild(state: StateTransaction, draft: HeroDraft, hero: Hero) -> Hero | RebasedDraft:
    """Apply `draft` to `hero`, or return it for review if merging gives conflicts or errors."""
    rebased = _rebase_draft(draft, hero)
    draft, conflicts = rebased.draft, rebased.conflicts
    if conflicts or draft.build.list_errors():
        # A new token keeps a double click on Finish from confirming the conflicts.
        return RebasedDraft(state.put(replace(draft, token=state.dice.generate_id())), conflicts)
    hero_creation.close_draft(state, draft)
    state.record_event(f"{draft.name} is rebuilt.", hero)
    return state.put(draft.build.apply_to(replace(hero, name=draft.name)))


def _rebase_draft(draft: HeroDraft, hero: Hero) -> RebasedDraft:
    """Copy into `draft` each part that changed only on `hero`. A conflict keeps the draft's value.

    A draft that has no `base_build` treats every difference as a conflict.
    """
    current_build = hero_creation.extract_build(hero)
    base = _split_parts(draft.base_name, draft.base_build) if draft.base_build else {}
    parts, conflicts = _split_parts(draft.name, draft.build), []
    for label, current in _split_parts(hero.name, current_build).items():
        if label in base and parts[label] == base[label]:
            parts[label] = current
        elif current != parts[label] and (label not in base or current != base[label]):
            conflicts.append(f"{label}: {_format_part(label, current)}")
    great, good, lousy = parts["Ratings"]
    build = HeroBuild(
        great=great,
        good=good,
        lousy=lousy,
        gimmicks=(parts["Gimmick 1"], parts["Gimmick 2"]),
        obsession=parts["Obsession"],
        civilians=parts["Civilians"],
        day_to_day=parts["Day to day"],
    )
    rebased = replace(
        draft, name=parts["Name"], build=build, base_name=hero.name, base_build=current_build
    )
    return RebasedDraft(rebased, conflicts)


def _split_parts(name: str | None, build: HeroBuild) -> dict[str, Any]:
    """Return the independently merged parts of a complete build, by label."""
    first_gimmick, second_gimmick = build.gimmicks
    return {
        "Name": name,
        "Ratings": (build.great, normalize_scope(build.good), build.lousy),
        "Gimmick 1": first_gimmick,
        "Gimmick 2": second_gimmick,
        "Obsession": build.obsession,
        "Civilians": build.civilians,
        "Day to day": build.day_to_day,
    }


def _format_part(label: str, value: Any) -> str:
    if label == "Ratings":
        great, good, lousy = value
        return f"GREAT {great}, GOOD {' and '.join(good)}, Lousy {lousy}"
    return ("; ".join(value) if label == "Civilians" else str(value or "")) or "none"
