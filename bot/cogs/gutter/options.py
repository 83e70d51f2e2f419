"""Option types and autocomplete callbacks of the /gutter subcommands."""

from collections.abc import Iterable

from discord.app_commands import Range, Transform

from bot.cogs.options import suggest_list_items, suggest_matches, suggest_playable_characters
from bot.interactions.transformers import Autocomplete, AutocompleteContext
from bot.services import characters
from bot.services.gutter import fighters
from rules.gutter.archetypes import load_archetypes
from rules.gutter.build import Ability
from rules.gutter.fighters import LINE_LIMIT, Foe, Punk
from rules.names import fold_name, search_names

DIE_DESCRIPTION = "The d20 that you rolled at a real table"
FIGHTER_DESCRIPTION = "A punk or a foe"
PUNK_DESCRIPTION = "Who, if not your own punk"


def suggest_archetypes(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, load_archetypes())


def suggest_foes(context: AutocompleteContext) -> Iterable[str]:
    return (
        foe.name for foe in search_names(context.text, context.reader.state.get_name_index(Foe))
    )


def suggest_targets(context: AutocompleteContext) -> Iterable[str]:
    return fighters.search_target_names(context.reader, context.text)


def suggest_recipients(context: AutocompleteContext) -> Iterable[str]:
    return fighters.search_recipients(context.reader, context.text)


def suggest_fighters(context: AutocompleteContext) -> Iterable[str]:
    """Suggest the punks and foes that the caller controls."""
    foe_names = fighters.search_controlled_foes(context.reader, context.text)
    return suggest_matches(context, (*suggest_playable_characters(context), *foe_names))


def suggest_skills(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, (skill.name for skill in _get_punk(context).build.skills))


def suggest_extras(context: AutocompleteContext) -> Iterable[str]:
    used_names = {fold_name(context.options.get(option) or "") for option in ("ability", "skill")}
    trait_names = [
        *(skill.name for skill in _get_punk(context).build.skills),
        *map(str.title, Ability),
    ]
    return suggest_list_items(
        context, (name for name in trait_names if fold_name(name) not in used_names)
    )


def suggest_gear(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, _get_punk(context).gear)


def _get_punk(context: AutocompleteContext) -> Punk:
    reader, name = context.reader, context.options.get("character") or None
    return characters.get_character(reader.state, reader.caller.user_id, Punk, name)


ArchetypeOption = Transform[str, Autocomplete(suggest_archetypes)]
ExtrasOption = Transform[str, Autocomplete(suggest_extras)]
FighterOption = Transform[str, Autocomplete(suggest_fighters)]
FoeOption = Transform[str, Autocomplete(suggest_foes)]
ItemOption = Transform[str, Autocomplete(suggest_gear)]
RecipientOption = Transform[str, Autocomplete(suggest_recipients)]
SkillOption = Transform[str, Autocomplete(suggest_skills)]
TargetOption = Transform[str, Autocomplete(suggest_targets)]
LineOption = Range[str, None, LINE_LIMIT]
