"""Option types and autocomplete callbacks that several cogs share."""

from collections.abc import Iterable

from discord.app_commands import Transform

from bot.interactions.transformers import Autocomplete, AutocompleteContext
from bot.services import characters
from rules.names import fold_name, search_names, split_list


def suggest_matches(context: AutocompleteContext, names: Iterable[str]) -> list[str]:
    """Return the `names` that best match the option's current text."""
    return search_names(context.text, {fold_name(name): name for name in names})


def suggest_list_items(context: AutocompleteContext, names: Iterable[str]) -> list[str]:
    """Return completions for the last item of a comma-separated list, omitting earlier items."""
    prefix, _, last_item = context.text.rpartition(",")
    items = split_list(prefix)
    entered = set(map(fold_name, items))
    remaining = {fold_name(name): name for name in names if fold_name(name) not in entered}
    return [", ".join((*items, name)) for name in search_names(last_item, remaining)]


def suggest_characters(context: AutocompleteContext) -> Iterable[str]:
    return characters.search_character_names(context.reader, context.text)


def suggest_playable_characters(context: AutocompleteContext) -> Iterable[str]:
    return characters.search_playable_names(context.reader, context.text)


def suggest_switchable_characters(context: AutocompleteContext) -> Iterable[str]:
    return characters.search_switchable_names(context.reader, context.text)


def suggest_campaigns(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, context.campaign_names)


CampaignOption = Transform[str, Autocomplete(suggest_campaigns)]
CharacterOption = Transform[str, Autocomplete(suggest_characters)]
PlayableCharacterOption = Transform[str, Autocomplete(suggest_playable_characters)]
SwitchableCharacterOption = Transform[str, Autocomplete(suggest_switchable_characters)]
FACES_DESCRIPTION = "Faces rolled at a real table, like 5 2 1"
