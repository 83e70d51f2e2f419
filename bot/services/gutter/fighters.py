"""Lookups and permission checks for punks and foes."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from bot.services import characters
from bot.services.context import ActionContext, ReadContext
from rules import names
from rules.characters import find_active_character
from rules.errors import ActionError
from rules.gutter import fighters
from rules.gutter.fighters import Fighter, Foe, Punk, is_down

MAX_SUGGESTIONS = 25


class NoActorError(ActionError):
    """A GM with no active punk did not name the fighter that acts."""


def needs_actor(context: ReadContext, name: str | None, *actor_types: type[Fighter]) -> bool:
    """Return whether `name` is None, the caller is a GM with no punk, and others could act."""
    if name is not None or not context.is_gm:
        return False
    if find_active_character(context.state, Punk, context.caller.user_id):
        return False
    return any(context.state.get_name_index(actor_type) for actor_type in actor_types)


def get_playable_punk(context: ActionContext, name: str | None) -> Punk:
    if needs_actor(context, name, Punk):
        raise NoActorError
    return characters.get_playable_character(context, Punk, name)


def get_viewed_punk(context: ReadContext, name: str | None) -> Punk:
    if needs_actor(context, name, Punk):
        raise NoActorError
    return characters.get_character(context.state, context.caller.user_id, Punk, name)


def get_fighter_by_name(context: ActionContext, name: str | None) -> Fighter:
    """Return the punk or foe called `name`, or the caller's active punk if `name` is None."""
    if name is None:
        return characters.get_playable_character(context, Punk)
    return fighters.get_fighter_by_name(context.transaction, name)


def get_fighter_by_id(context: ActionContext, id_: str | None) -> Fighter:
    """Return the punk or foe with `id_`, or the caller's active punk if `id_` is None."""
    if id_ is None:
        return characters.get_playable_character(context, Punk)
    return fighters.get_fighter_by_id(context.transaction, id_)


def require_control(context: ReadContext, fighter: Fighter) -> None:
    """Raise unless the caller may play `fighter`, if a punk, or may referee, if a foe."""
    if isinstance(fighter, Punk):
        context.require_player(fighter)
    else:
        context.require_referee(f"act for {fighter.name}")


def require_fighter_referee(
    context: ReadContext, action_description: str, fighter: Fighter
) -> None:
    context.require_referee(action_description, fighter if isinstance(fighter, Punk) else None)


def iter_foes(context: ReadContext) -> Iterator[Foe]:
    """Yield the living foes, then the dead ones. It is lazy because a card shows one page."""
    foes = _list_newest_first(context, Foe)
    yield from (foe for foe in foes if not foe.is_dead)
    yield from (foe for foe in foes if foe.is_dead)


def iter_targets(context: ReadContext, actor: Fighter) -> Iterator[Fighter]:
    """Yield the fighters that `actor` can attack, those of the opposite type first."""
    fighter_types: tuple[type[Fighter], ...] = (
        (Punk, Foe) if isinstance(actor, Foe) else (Foe, Punk)
    )
    for fighter_type in fighter_types:
        yield from (
            fighter
            for fighter in _list_newest_first(context, fighter_type)
            if fighter.id != actor.id and _is_target(fighter)
        )


def iter_attackers(context: ReadContext, target: Fighter) -> Iterator[Fighter]:
    candidates = iter_targets(context, target)
    return (other for other in candidates if isinstance(other, Foe) or not other.is_unconscious)


def iter_standing_punks(context: ReadContext) -> Iterator[Punk]:
    return filter(_is_target, _list_newest_first(context, Punk))


def search_target_names(context: ReadContext, query: str) -> Iterator[str]:
    """Yield the valid targets that match `query`, filtering before `MAX_SUGGESTIONS` applies."""
    for fighter_type in (Foe, Punk):
        name_index: Mapping[str, Fighter] = context.state.get_name_index(fighter_type)
        folded_query = names.fold_name(query)
        matching_names = (name for name in reversed(list(name_index)) if folded_query in name)
        target_names = (name for name in matching_names if _is_target(name_index[name]))
        candidates = {name: name_index[name] for name in islice(target_names, MAX_SUGGESTIONS)}
        matches = names.search_names(query, candidates or name_index)
        yield from (fighter.name for fighter in matches if _is_target(fighter))


def search_controlled_foes(context: ReadContext, query: str) -> Iterator[str]:
    """Yield the foe names that match `query`, if the caller may act for foes."""
    if context.can_referee():
        yield from (
            foe.name for foe in names.search_names(query, context.state.get_name_index(Foe))
        )


def search_recipients(context: ReadContext, query: str) -> Iterator[str]:
    """Yield the names that match `query`, excluding dead and retired punks."""
    punks = {
        name: punk
        for name, punk in context.state.get_name_index(Punk).items()
        if not (punk.is_dead or punk.is_retired)
    }
    return (punk.name for punk in names.search_names(query, punks))


def omit_unset_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _list_newest_first[F: Fighter](context: ReadContext, fighter_type: type[F]) -> list[F]:
    """List the fighters of `fighter_type`, the most recently added or updated first."""
    return list(context.state.get_name_index(fighter_type).values())[::-1]


def _is_target(fighter: Fighter) -> bool:
    return not is_down(fighter) and not (isinstance(fighter, Punk) and fighter.is_retired)
