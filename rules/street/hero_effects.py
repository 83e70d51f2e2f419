"""State changes to a hero. Each function updates the document and records an event."""

from collections.abc import Sequence

from rules.errors import ActionError
from rules.formatting import format_list
from rules.house_rules import HouseRules
from rules.names import find_free_name, fold_name
from rules.state import StateTransaction
from rules.street.areas import Area, Level, RatedArea
from rules.street.event_types import StreetEventType
from rules.street.gimmicks import GIMMICK_LIMIT, Gimmick, OneUseGimmick
from rules.street.heroes import MAX_OBSESSION_RATING, OBSESSION_LIMIT, Hero, Obsession
from rules.street.injuries import Injuries, InjuryColumn, InjuryPenalty
from rules.street.modifiers import Modifier
from rules.types import replace


def add_modifier(state: StateTransaction, hero: Hero, modifier: Modifier) -> Hero:
    state.record_event(str(modifier), hero, heading=hero.name)
    return state.put(hero.with_modifier(modifier))


def add_injuries(state: StateTransaction, hero: Hero, column: InjuryColumn, count: int) -> Hero:
    """Mark `count` boxes. A new wound ends treatment, and the last row loses the upper hand."""
    before, after = hero.injuries, hero.injuries.mark_boxes(column, count)
    if after.knives > before.knives or after.guns > before.guns:
        hero = replace(hero, recovery=replace(hero.recovery, treatment=None))
    hero = set_injuries(state, hero, after)
    if after.penalty is InjuryPenalty.TWO_DICE and before.penalty is not InjuryPenalty.TWO_DICE:
        hero = lose_upper_hand(state, hero)
    return hero


def set_injuries(state: StateTransaction, hero: Hero, after: Injuries) -> Hero:
    before, recovery = hero.injuries, hero.recovery
    if after == before:
        return hero
    changes = ", ".join(
        f"{c} {before[c]} → {after[c]}" for c in InjuryColumn if before[c] != after[c]
    )
    state.record_event(
        f"{changes}{_format_penalty_change(before, after)}",
        hero,
        heading=hero.name,
        event_type=StreetEventType.INJURY,
    )
    if after.is_dying and not before.is_dying:
        state.record_event(
            f"{hero.name} is dying, and out of the scene.",
            hero,
            event_type=StreetEventType.DYING,
            is_highlighted=True,
        )
    elif before.is_dying and not after.is_dying:
        state.record_event(f"{hero.name} will live.", hero, is_highlighted=True)
    if recovery.has_rest_penalty and not after.is_bruised:
        recovery = replace(recovery, has_rest_penalty=False)
    if (recovery.has_treatment_penalty or recovery.treatment) and not after.is_wounded:
        recovery = replace(recovery, has_treatment_penalty=False, treatment=None)
    return state.put(replace(hero, injuries=after, recovery=recovery))


def _format_penalty_change(before: Injuries, after: Injuries) -> str:
    """Return a suffix with the new penalty, naming its columns if none of them changed."""
    if after.penalty is before.penalty:
        return ""
    columns = after.get_worst_columns()
    if columns and all(before[column] == after[column] for column in columns):
        return f" (still {after.penalty} from {format_list(columns)})"
    return f" (now {after.penalty})"


def lose_upper_hand(state: StateTransaction, hero: Hero, missed_area: Area | None = None) -> Hero:
    """Lock `missed_area`, or else the last rolled area. Only a miss advances an existing lock."""
    scene_state, current_area = hero.scene_state, hero.scene_state.locked_area
    area = missed_area or current_area or scene_state.last_area or Area.FIGURE
    if scene_state.scene_id is None or (current_area and area.rank <= current_area.rank):
        return hero
    return set_locked_area(state, hero, area)


def set_locked_area(state: StateTransaction, hero: Hero, area: Area) -> Hero:
    scene_state = replace(hero.scene_state, locked_area=area, allowed_area=None)
    text = "Upper hand lost." if hero.scene_state.has_upper_hand else "Cornered."
    state.record_event(
        f"{text} Left: {', '.join(scene_state.list_legal_areas())}",
        hero,
        event_type=StreetEventType.UPPER_HAND,
        heading=hero.name,
        is_highlighted=True,
    )
    return state.put(replace(hero, scene_state=scene_state))


def regain_upper_hand(state: StateTransaction, hero: Hero) -> Hero:
    if hero.scene_state.has_upper_hand:
        return hero
    state.record_event(
        "Upper hand regained",
        hero,
        heading=hero.name,
        event_type=StreetEventType.UPPER_HAND,
        is_highlighted=True,
    )
    scene_state = replace(hero.scene_state, locked_area=None, allowed_area=None)
    return state.put(replace(hero, scene_state=scene_state))


def ignore_injuries(state: StateTransaction, hero: Hero) -> Hero:
    if hero.scene_state.scene_id is None or hero.scene_state.ignores_injuries:
        return hero
    state.record_event(
        "Ignores injury penalties for the rest of the scene", hero, heading=hero.name
    )
    return state.put(replace(hero, scene_state=replace(hero.scene_state, ignores_injuries=True)))


def mark_broken(state: StateTransaction, hero: Hero) -> Hero:
    state.record_event(
        f"{hero.name} is broken, and out of the scene.",
        hero,
        event_type=StreetEventType.BROKEN,
        is_highlighted=True,
    )
    is_broken = hero.scene_state.scene_id is not None
    return state.put(replace(hero, scene_state=replace(hero.scene_state, is_broken=is_broken)))


def set_level(state: StateTransaction, hero: Hero, area: RatedArea, level: Level) -> Hero:
    before, labels = hero.ratings[area], state.get_singleton(HouseRules).labels
    if level is before:
        return hero
    change = f"{area.get_label(labels)} {before.get_label(labels)} → {level.get_label(labels)}"
    state.record_event(
        change, hero, heading=hero.name, event_type=StreetEventType.LEVEL, is_highlighted=True
    )
    return state.put(replace(hero, ratings=hero.ratings.with_level(area, level)))


def decrease_level(state: StateTransaction, hero: Hero, area: RatedArea) -> Hero:
    return set_level(state, hero, area, Level(max(hero.ratings[area] - 1, Level.LOUSY)))


def add_xp(state: StateTransaction, hero: Hero, amount: int) -> Hero:
    xp = max(hero.xp + amount, 0)
    state.record_event(
        f"XP {hero.xp} → {xp}",
        hero,
        heading=hero.name,
        event_type=StreetEventType.XP,
        name=hero.name,
        before=hero.xp,
        number=xp,
        is_highlighted=amount > 0,
    )
    return state.put(replace(hero, xp=xp))


def find_obsession(hero: Hero, name: str) -> Obsession | None:
    return next((o for o in hero.obsessions if fold_name(o.name) == fold_name(name)), None)


def add_obsession(state: StateTransaction, hero: Hero, name: str) -> Hero:
    if existing := find_obsession(hero, name):
        raise ActionError(
            f"{hero.name} is obsessed with {existing.name} already. Name something new."
        )
    return set_obsession(state, hero, name, 1)


def set_obsession(state: StateTransaction, hero: Hero, name: str, rating: int) -> Hero:
    """Add or update the obsession `name`, or remove it if `rating` is 0."""
    existing = find_obsession(hero, name)
    if not existing and len(hero.obsessions) >= OBSESSION_LIMIT:
        raise ActionError(f"A hero holds {OBSESSION_LIMIT} obsessions. The GM can end one.")
    name, before = (existing.name, existing.rating) if existing else (name, 0)
    updated = [Obsession(name=name, rating=min(rating, MAX_OBSESSION_RATING))] if rating else []
    state.record_event(
        f"Obsession with {name} {before} → {rating}",
        hero,
        heading=hero.name,
        event_type=StreetEventType.OBSESSION,
    )
    others = (obsession for obsession in hero.obsessions if obsession is not existing)
    return state.put(replace(hero, obsessions=(*others, *updated)))


def set_gimmick(state: StateTransaction, hero: Hero, gimmick: Gimmick) -> Hero:
    """Add or replace `gimmick`, enforcing unique names and `GIMMICK_LIMIT`."""
    others = [other for other in hero.gimmicks if other.id != gimmick.id]
    if any(fold_name(other.name) == fold_name(gimmick.name) for other in others):
        raise ActionError(
            f"{hero.name} has a gimmick called {gimmick.name} already. Pick another name."
        )
    if len(others) >= GIMMICK_LIMIT:
        raise ActionError(f"A hero holds {GIMMICK_LIMIT} gimmicks. The GM can remove one.")
    state.record_event(str(gimmick), hero, heading=hero.name)
    return state.put(hero.with_gimmick(gimmick))


def add_one_use_gimmick(state: StateTransaction, hero: Hero, gimmick: OneUseGimmick) -> Hero:
    """Add `gimmick` under a unique name. At `GIMMICK_LIMIT`, drop the oldest instead of raising."""
    gimmicks = hero.one_use_gimmicks
    used_names = {fold_name(other.name) for other in gimmicks}
    unique_name = find_free_name([gimmick.name], lambda name: fold_name(name) in used_names)
    gimmick = replace(gimmick, name=unique_name)
    if len(gimmicks) >= GIMMICK_LIMIT:
        state.record_event(f"No room left for {gimmicks[0].name}", hero, heading=hero.name)
        gimmicks = gimmicks[1:]
    state.record_event(f"One use of {gimmick}", hero, heading=hero.name)
    return state.put(replace(hero, one_use_gimmicks=(*gimmicks, gimmick)))


def transfer_one_use_gimmick(
    state: StateTransaction, hero: Hero, gimmick: OneUseGimmick, recipient: Hero
) -> None:
    if not gimmick.is_shareable:
        raise ActionError(f"Only {hero.name} can use {gimmick.name}: it came from talking.")
    if recipient.id == hero.id or recipient.is_retired:
        raise ActionError("Hand it to another hero who is still in play. See /hero list.")
    state.record_event(f"{hero.name} hands {gimmick.name} to {recipient.name}.", hero, recipient)
    state.put(hero.without_gimmick(gimmick))
    add_one_use_gimmick(state, recipient, gimmick)


def edit_gimmick(
    state: StateTransaction, hero: Hero, gimmick: Gimmick, name: str, *, is_equipped: bool
) -> Hero:
    """Set the two fields of `gimmick` that its player may change."""
    return set_gimmick(state, hero, replace(gimmick, name=name, is_equipped=is_equipped))


def update_story(
    state: StateTransaction, hero: Hero, name: str, civilians: Sequence[str], day_to_day: str
) -> Hero:
    """Set the fields of `hero` that have no effect on rolls."""
    change = "story is updated" if name == hero.name else f"new name is {name}"
    state.record_event(f"{hero.name}'s {change}.", hero)
    return state.put(replace(hero, name=name, civilians=tuple(civilians), day_to_day=day_to_day))
