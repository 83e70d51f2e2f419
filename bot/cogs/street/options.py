"""The option types and autocomplete callbacks that Street Level's commands share."""

from collections.abc import Iterable
from enum import StrEnum

from discord.app_commands import Range, Transform

from bot.cogs.options import suggest_list_items, suggest_matches
from bot.interactions.transformers import Autocomplete, AutocompleteContext
from bot.services.street import roll_options, targets
from bot.services.street.city import lookups
from rules.characters import find_active_character
from rules.street.areas import Area, Level, RatedArea
from rules.street.heroes import Hero
from rules.street.traits import Trait

MAX_MODIFIER = 99


class Rating(StrEnum):
    GREAT = "great"
    GOOD = "good"
    OK = "ok"
    LOUSY = "lousy"

    @property
    def level(self) -> Level:
        return Level[self.name]


def _find_hero(context: AutocompleteContext) -> Hero | None:
    state = context.reader.state
    if name := context.options.get("hero"):
        return state.find_by_name(Hero, name)
    return find_active_character(state, Hero, context.reader.caller.user_id)


def _find_area(context: AutocompleteContext) -> Area | None:
    value = context.options.get("area", context.command_name)
    return next((area for area in Area if area == value), None)


def suggest_targets(context: AutocompleteContext) -> Iterable[str]:
    hero, area = _find_hero(context), _find_area(context)
    return targets.search_target_names(context.reader, hero, area, context.text)


def suggest_involved_groups(context: AutocompleteContext) -> Iterable[str]:
    modifiers = hero.modifiers if (hero := _find_hero(context)) else ()
    return suggest_matches(context, (m.target.name for m in modifiers if m.target))


def suggest_active_gimmicks(context: AutocompleteContext) -> Iterable[str]:
    hero, area = _find_hero(context), _find_area(context)
    gimmicks = (gimmick for gimmick in hero.gimmicks if gimmick.is_available) if hero else ()
    names = [gimmick.name for gimmick in gimmicks if not area or area.rated_area in gimmick.scope]
    return suggest_list_items(context, [*names, "none"])


def suggest_gimmicks(context: AutocompleteContext) -> Iterable[str]:
    if (hero := _find_hero(context)) is None:
        return ()
    gimmicks = hero.one_use_gimmicks if context.options.get("one_use") else hero.gimmicks
    return suggest_matches(context, (gimmick.name for gimmick in gimmicks))


def suggest_one_use_gimmicks(context: AutocompleteContext) -> Iterable[str]:
    hero, area = _find_hero(context), _find_area(context)
    gimmicks = hero.one_use_gimmicks if hero else ()
    names = (gimmick.name for gimmick in gimmicks if not area or area.rated_area in gimmick.scope)
    return suggest_matches(context, names)


def suggest_obsession_uses(context: AutocompleteContext) -> Iterable[str]:
    hero = _find_hero(context)
    return suggest_matches(context, roll_options.get_obsession_uses(hero) if hero else ())


def suggest_obsessions(context: AutocompleteContext) -> Iterable[str]:
    obsessions = hero.obsessions if (hero := _find_hero(context)) else ()
    return suggest_matches(context, (obsession.name for obsession in obsessions))


def suggest_foes(context: AutocompleteContext) -> Iterable[str]:
    return targets.search_foe_names(context.reader, context.text)


def suggest_opponents(context: AutocompleteContext) -> Iterable[str]:
    villains = lookups.search_villains(context.reader, context.text)
    return dict.fromkeys((*villains, *suggest_foes(context)))


def suggest_managed_foes(context: AutocompleteContext) -> Iterable[str]:
    """Suggest bad guys and, for a GM, the city's villains."""
    villains = lookups.search_managed_villains(context.reader, context.text)
    return dict.fromkeys((*suggest_foes(context), *villains))


def suggest_rungs(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, targets.list_rung_names(context.reader))


def suggest_traits(context: AutocompleteContext) -> Iterable[str]:
    return suggest_list_items(context, [*Trait, "none"])


def suggest_areas(context: AutocompleteContext) -> Iterable[str]:
    return suggest_list_items(context, list(RatedArea))


TargetOption = Transform[str, Autocomplete(suggest_targets)]
FoeOption = Transform[str, Autocomplete(suggest_foes)]
ManagedFoeOption = Transform[str, Autocomplete(suggest_managed_foes)]
OpponentOption = Transform[str, Autocomplete(suggest_opponents)]
RungOption = Transform[str, Autocomplete(suggest_rungs)]
ActiveGimmicksOption = Transform[str, Autocomplete(suggest_active_gimmicks)]
ModifierOption = Range[int, -MAX_MODIFIER, MAX_MODIFIER]

HERO_DESCRIPTION = "Another hero than the one you play"
TARGET_DESCRIPTION = "A bad guy, a lead, or anything else"
FOE_DESCRIPTION = "Which bad guy"
RUNG_DESCRIPTION = "An entry of the bad guy list"
MODIFIER_DESCRIPTION = "Added to the total"
EXTRA_DICE_DESCRIPTION = "Bonus or penalty dice"
GIMMICKS_DESCRIPTION = "Only these gimmicks, or none"
