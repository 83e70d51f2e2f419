"""Resolve, authorize and manage the player characters of any game."""

from collections.abc import Iterable

from bot.services.context import ActionContext, ReadContext
from bot.services.unit_of_work import GuildContext
from rules import characters, names
from rules.characters import Character
from rules.errors import ActionError
from rules.game import Game
from rules.state import StateReader

CHARACTERS_PER_AUTHOR = 20


class NoCharacterError(ActionError):
    """The caller has no active character. Each game responds with an offer to create one."""

    def __init__(self) -> None:
        super().__init__("You have no character in this campaign yet.")


def get_character[C: Character](
    state: StateReader, user_id: int, character_type: type[C], name: str | None
) -> C:
    """Return the character named `name` or, if it is None, the active character of `user_id`."""
    if name is not None:
        return state.get_by_name(character_type, name)
    if character := characters.find_active_character(state, character_type, user_id):
        return character
    raise NoCharacterError


def get_playable_character[C: Character](
    context: ActionContext, character_type: type[C], name: str | None = None
) -> C:
    """Return the named or active character, and require that the caller can play it."""
    character = get_character(context.transaction, context.caller.user_id, character_type, name)
    return _require_playable(context, character)


def get_playable_character_by_id[C: Character](
    context: ActionContext, character_type: type[C], id_: str | None
) -> C:
    """Return the character with `id_` or else the active one, if the caller can play it."""
    if not id_:
        return get_playable_character(context, character_type)
    return _require_playable(context, context.transaction.get(character_type, id_))


def get_refereed_character[C: Character](
    context: ActionContext, character_type: type[C], name: str | None, action_description: str
) -> C:
    """Return the named or active character, and require that the caller can referee it."""
    context.require_referee(action_description)
    try:
        character = get_character(context.transaction, context.caller.user_id, character_type, name)
    except NoCharacterError:
        noun = character_type.NOUN
        raise ActionError(f"Say which {noun} you mean, with the {noun} option.") from None
    context.require_referee(action_description, character)
    return character


def require_newcomer[C: Character](
    context: ActionContext, character_type: type[C], command: str
) -> None:
    """Raise if the caller has a living active character, so a repeated click creates no second."""
    active = characters.find_active_character(
        context.transaction, character_type, context.caller.user_id
    )
    if active and not active.is_dead:
        raise ActionError(f"You play {active.name} already. {command} makes another.")


def add_character[C: Character](context: ActionContext, character: C) -> C:
    """Add `character` as the caller's active character, within the caller's quota."""
    require_character_quota(context)
    return characters.add_character(context.transaction, character, context.caller.user_id)


def require_character_quota(context: ReadContext) -> None:
    """Raise if the caller, other than a GM, has created `CHARACTERS_PER_AUTHOR` characters."""
    collection = context.state.index.get_collection(context.campaign.game.character_type)
    character_count = len(collection.by_tag.get(f"author:{context.caller.user_id}", ()))
    if character_count >= CHARACTERS_PER_AUTHOR and not context.is_gm:
        raise ActionError(
            f"You have made {character_count} characters in this campaign, and the limit for "
            f"each player is {CHARACTERS_PER_AUTHOR}. Retire one and use /campaign remove first."
        )


def switch_character[C: Character](context: ActionContext, character_type: type[C], name: str) -> C:
    """Activate the character named `name`, which must be the caller's or unclaimed."""
    character = context.transaction.get_by_name(character_type, name)
    user_id = context.caller.user_id
    if character.owner not in (None, user_id):
        raise ActionError(
            f"{character.name} is someone else's. The GM can hand them over with /campaign assign."
        )
    if character.is_active:
        raise ActionError(f"You are playing {character.name} already.")
    return characters.switch_character(context.transaction, character, user_id)


def retire_character[C: Character](context: ActionContext, character: C) -> C:
    return characters.retire_character(context.transaction, character)


def assign_character(context: ActionContext, name: str, user_id: int | None) -> Character:
    """Transfer the character named `name` to `user_id`, or leave it unclaimed if that is None."""
    character = context.transaction.get_by_name(context.campaign.game.character_type, name)
    context.require_player(character)
    return characters.assign_character(context.transaction, character, user_id)


def remove_character(context: ActionContext, name: str) -> Character:
    """Delete the retired character named `name`."""
    character = context.transaction.get_by_name(context.campaign.game.character_type, name)
    context.require_player(character)
    characters.remove_character(context.transaction, character)
    return character


def list_roster(context: ReadContext) -> list[Character]:
    """Return all characters, with the caller's first and the retired ones last."""
    candidates = context.state.get_name_index(context.campaign.game.character_type).values()
    return sorted(
        candidates, key=lambda c: (c.is_retired, c.owner != context.caller.user_id, c.name)
    )


def search_character_names(context: ReadContext, query: str) -> Iterable[str]:
    candidates = context.state.get_name_index(context.campaign.game.character_type)
    return (character.name for character in names.search_names(query, candidates))


def search_switchable_names(context: ReadContext, query: str) -> Iterable[str]:
    """Return the matching names of characters that the caller owns or can claim."""
    candidates = context.state.get_name_index(context.campaign.game.character_type)
    available = {n: c for n, c in candidates.items() if c.owner in (None, context.caller.user_id)}
    return (character.name for character in names.search_names(query, available))


def search_playable_names(context: ReadContext, query: str) -> Iterable[str]:
    """Return the matching names of characters that the caller can play."""
    if context.is_gm:
        return search_character_names(context, query)
    character_type = context.campaign.game.character_type
    owned = characters.list_owned_characters(context.state, character_type, context.caller.user_id)
    return names.search_names(query, {c.folded_name: c.name for c in owned})


def _require_playable[C: Character](context: ActionContext, character: C) -> C:
    context.require_player(character)
    if character.is_retired:
        raise ActionError(f"{character.name} is retired. Switch to them to bring them back.")
    return character


def get_viewed_character(
    context: ReadContext, name: str | None = None, character_id: str | None = None
) -> Character:
    """Return the character with `character_id` or `name`, or else the caller's active one."""
    character_type = context.campaign.game.character_type
    if character_id is not None:
        return context.state.get(character_type, character_id)
    return get_character(context.state, context.caller.user_id, character_type, name)


async def claim_character(context: GuildContext, campaign_id: str, character_id: str) -> Character:
    async with context.begin_action(campaign_id, ActionContext) as action:
        character_type = action.campaign.game.character_type
        name = action.transaction.get(character_type, character_id).name
        return switch_character(action, character_type, name)


def list_unclaimed(state: StateReader, game: Game) -> list[Character]:
    candidates = state.get_sorted_name_index(game.character_type).values()
    return [c for c in candidates if c.owner is None and not c.is_retired]
