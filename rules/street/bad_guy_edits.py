"""Edit, defeat and remove bad guys without a roll."""

from enum import StrEnum

from rules import names
from rules.errors import ActionError
from rules.formatting import format_list
from rules.state import StateTransaction
from rules.street import defeats, ladder, scenes
from rules.street.bad_guys import BadGuy, Fate
from rules.street.heroes import Hero
from rules.street.ladder import Rung
from rules.street.modifiers import Target
from rules.street.name_generator import generate_name
from rules.street.traits import Trait
from rules.types import FrozenStruct, replace


class FateOption(StrEnum):
    SUBDUED = Fate.SUBDUED.value
    KILLED = Fate.KILLED.value
    SCARED_STRAIGHT = Fate.SCARED_STRAIGHT.value
    TURNED = Fate.TURNED.value
    ESCAPED = "escaped"
    AT_LARGE = "at large again"


class BadGuyUpdate(FrozenStruct):
    """Unvalidated values for the fields of a `BadGuy`. None leaves a field unchanged."""

    name: str | None = None
    rating: int | None = None
    traits: str | None = None
    revealed: str | None = None
    trade: str | None = None
    notes: str | None = None
    injuries: int | None = None
    found: bool | None = None
    sized_up: bool | None = None


def build_bad_guy(state: StateTransaction, rung: Rung | None, update: BadGuyUpdate) -> BadGuy:
    """Return a new bad guy with `update` applied, without storing it."""
    if rung:
        return apply_update(ladder.generate_bad_guy(state, rung), update)
    foe = BadGuy(id=state.dice.generate_id(), name=generate_name(state), rating=1, found=True)
    return apply_update(foe, update)


def edit_bad_guy(state: StateTransaction, foe: BadGuy, update: BadGuyUpdate) -> BadGuy:
    """Store `foe` with `update` applied, and record the public and the secret changes."""
    updated = apply_update(foe, update)
    if updated == foe:
        return foe
    updated = state.put(updated)
    name = updated.name
    if name != foe.name:
        state.record_event(f"{foe.name} goes by {name} now.", foe)
        _replace_targets(state, updated, updated.target)
    if revealed := [trait for trait in updated.known_traits if trait not in foe.known_traits]:
        state.record_event(f"{format_list(revealed)}.", foe, heading=f"{name} turns out to be")
    traits = format_list(updated.traits) or "no traits"
    details = f"rating {updated.rating}, {traits}, injuries {updated.injuries}."
    state.record_event(details, foe, heading=f"The file on {name} is changed", is_secret=True)
    return updated


def set_fate(state: StateTransaction, foe: BadGuy, option: FateOption) -> None:
    if option is FateOption.AT_LARGE:
        if foe.is_at_large:
            raise ActionError(f"{foe.name} is at large already.")
        state.record_event(f"{foe.name} is back on the streets.", foe)
        state.put(replace(foe, fate=None, injuries=0))
    elif option is FateOption.ESCAPED:
        if not foe.is_at_large:
            raise ActionError(f"{foe.name} is {foe.fate}. Set them at large again first.")
        scenes.release_foe(state, foe)
    elif foe.fate == option.value:
        raise ActionError(f"{foe.name} is {foe.fate} already.")
    else:
        defeats.close_scene_if_won(state, defeats.apply_defeat(state, foe, Fate(option.value)))


def remove_bad_guy(state: StateTransaction, foe: BadGuy) -> None:
    state.record_event(f"The file on {foe.name} is burned.", foe)
    defeats.clear_references(state, foe)
    _replace_targets(state, foe, Target(name=foe.name))
    state.delete(foe)


def apply_update(foe: BadGuy, update: BadGuyUpdate) -> BadGuy:
    """Validate `update`, and return a copy of `foe` with its values. It never defeats `foe`."""
    old_limit = foe.get_injury_limit()
    traits = _update_traits(foe.traits, update.traits)
    revealed = _update_traits(foe.revealed, update.revealed)
    foe = replace(
        foe,
        name=foe.name if update.name is None else names.clean_name(update.name),
        rating=update.rating or foe.rating,
        traits=traits,
        revealed=tuple(trait for trait in revealed if trait in traits),
        trade=foe.trade if update.trade is None else names.clean_name(update.trade),
        notes=foe.notes if update.notes is None else names.clean_note(update.notes),
        injuries=foe.injuries if update.injuries is None else update.injuries,
        found=foe.found if update.found is None else update.found or foe.scene is not None,
        sized_up=foe.sized_up if update.sized_up is None else update.sized_up,
    )
    limit = foe.get_injury_limit()
    if update.injuries is not None and foe.is_at_large and defeats.is_down(foe):
        raise ActionError(f"{limit} injuries would drop {foe.name}. Use /badguy defeat for that.")
    if foe.is_at_large and limit < old_limit:
        foe = replace(foe, injuries=min(foe.injuries, limit - 1))
    return replace(foe, sized_up=foe.sized_up or any(trait.is_scaled for trait in foe.revealed))


def parse_optional_traits(text: str | None) -> tuple[Trait, ...] | None:
    return None if text is None else _parse_traits(text)


def _update_traits(current: tuple[Trait, ...], text: str | None) -> tuple[Trait, ...]:
    """Parse `text`, returning `current` if `text` is None or differs only in order."""
    parsed = current if text is None else _parse_traits(text)
    return current if set(parsed) == set(current) else parsed


def _parse_traits(text: str) -> tuple[Trait, ...]:
    if (keyword := names.fold_name(text)) in ("none", "all"):
        return tuple(Trait) if keyword == "all" else ()
    by_name = {trait.value: trait for trait in Trait}
    traits = (names.resolve_name(name, by_name, "trait") for name in names.split_list(text))
    return tuple(dict.fromkeys(traits))


def _replace_targets(state: StateTransaction, foe: BadGuy, new_target: Target) -> None:
    """Set `new_target` on every modifier and one-use gimmick that targets `foe`."""

    def map_target(target: Target | None) -> Target | None:
        return new_target if foe.is_target(target) else target

    for hero in state.list_by_tag(Hero, f"against:{foe.id}"):
        modifiers = tuple(replace(m, target=map_target(m.target)) for m in hero.modifiers)
        gimmicks = tuple(replace(g, target=map_target(g.target)) for g in hero.one_use_gimmicks)
        state.put(replace(hero, modifiers=modifiers, one_use_gimmicks=gimmicks))
