"""Create a hero from an archetype, and make the changes that its player may make."""

from bot.services import characters
from bot.services.context import ActionContext
from bot.services.street import scenes
from rules.characters import find_active_character
from rules.errors import ActionError
from rules.events import EventType
from rules.names import clean_name, clean_note, resolve_name
from rules.street import gm_heroes, hero_creation, hero_effects
from rules.street.gimmicks import Gimmick
from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import CIVILIAN_LIMIT, Hero


def find_active_hero(context: ActionContext, name: str | None = None) -> Hero | None:
    """Return the playable hero `name`, or else the caller's active hero if there is one."""
    if name is None:
        return find_active_character(context.transaction, Hero, context.caller.user_id)
    return get_playable_hero(context, name)


def get_playable_hero(context: ActionContext, name: str | None) -> Hero:
    return characters.get_playable_character(context, Hero, name)


def get_playable_hero_by_id(context: ActionContext, hero_id: str) -> Hero:
    return characters.get_playable_character_by_id(context, Hero, hero_id)


def create_from_archetype(context: ActionContext, archetype: str | None, name: str | None) -> Hero:
    """Add a hero for the caller. `archetype` defaults to a random one."""
    state, keys = context.transaction, list(ARCHETYPES)
    key = resolve_name(archetype, {key: key for key in keys}, "archetype") if archetype else None
    name = None if name is None else clean_name(name)
    hero = hero_creation.create_from_archetype(state, key or state.dice.pick(keys), name)
    return characters.add_character(context, hero)


def create_first_hero(context: ActionContext, archetype: str) -> Hero:
    characters.require_newcomer(context, Hero, "/hero quick")
    return create_from_archetype(context, archetype, None)


def update_story(
    context: ActionContext, hero_id: str, name: str, civilians: str, day_to_day: str
) -> Hero:
    hero = get_playable_hero_by_id(context, hero_id)
    return hero_effects.update_story(
        context.transaction,
        hero,
        clean_name(name),
        parse_civilians(civilians),
        clean_note(day_to_day),
    )


def get_hero_gimmick(context: ActionContext, hero_id: str, gimmick_id: str) -> tuple[Hero, Gimmick]:
    hero = get_playable_hero_by_id(context, hero_id)
    for gimmick in hero.gimmicks:
        if gimmick.id == gimmick_id:
            return hero, gimmick
    raise ActionError(f"{hero.name} no longer has that gimmick. See /sheet.")


def update_gimmick(
    context: ActionContext, hero_id: str, gimmick_id: str, name: str, *, is_equipped: bool
) -> Hero:
    hero, gimmick = get_hero_gimmick(context, hero_id, gimmick_id)
    return hero_effects.edit_gimmick(
        context.transaction, hero, gimmick, clean_name(name), is_equipped=is_equipped
    )


def transfer_one_use_gimmick(
    context: ActionContext, hero_name: str | None, gimmick_name: str, recipient_name: str
) -> None:
    hero = get_playable_hero(context, hero_name)
    by_name = {gimmick.name: gimmick for gimmick in hero.one_use_gimmicks}
    gimmick = resolve_name(gimmick_name, by_name, "one-use gimmick")
    recipient = context.transaction.get_by_name(Hero, recipient_name)
    hero_effects.transfer_one_use_gimmick(context.transaction, hero, gimmick, recipient)


def switch_hero(context: ActionContext, name: str) -> Hero:
    if (hero := context.transaction.get_by_name(Hero, name)).is_dead:
        raise ActionError(f"{hero.name} is dead. Only /gm fate can say otherwise.")
    return characters.switch_character(context, Hero, name)


def retire_hero(context: ActionContext, name: str | None) -> Hero:
    hero = get_playable_hero(context, name)
    if hero.injuries.is_dying:
        context.require_referee("decide what becomes of a dying hero", hero)
    retired = characters.retire_character(context, scenes.leave_current_scene(context, hero))
    context.transaction.set_headline(EventType.RETIRED)
    gm_heroes.delete_pending_choices(context.transaction, retired)
    return retired


def parse_civilians(text: str) -> tuple[str, ...]:
    """Parse one civilian per line. A name may contain commas, as in 'Hal, the city editor'."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > CIVILIAN_LIMIT:
        raise ActionError(f"A sheet holds {CIVILIAN_LIMIT} civilians, one to a line.")
    return tuple(map(clean_name, lines))
