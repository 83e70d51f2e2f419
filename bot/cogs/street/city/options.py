"""The option types and autocomplete callbacks of /city and /patrol."""

from collections.abc import Iterable
from enum import StrEnum

from discord.app_commands import Transform

from bot.cogs.options import suggest_matches
from bot.interactions.transformers import Autocomplete, AutocompleteContext, EnumValues
from bot.services.street.city import lookups
from rules.street.city.npcs import NpcRole
from rules.street.city.templates import DANGER_LABELS, TEMPLATES, Danger


class DangerLevel(StrEnum):
    SLEEPY = "sleepy"
    QUIET = "quiet"
    ROUGH = "rough"
    DEADLY = "deadly"

    @property
    def danger(self) -> Danger:
        return next(danger for danger, label in DANGER_LABELS.items() if label == self)


def suggest_neighborhoods(context: AutocompleteContext) -> Iterable[str]:
    return lookups.search_neighborhoods(context.reader, context.text)


def suggest_stored_neighborhoods(context: AutocompleteContext) -> Iterable[str]:
    return lookups.search_stored_neighborhoods(context.reader, context.text)


def suggest_npcs(context: AutocompleteContext) -> Iterable[str]:
    return lookups.search_npcs(context.reader, context.text)


def suggest_holders(context: AutocompleteContext) -> Iterable[str]:
    return lookups.search_holders(context.reader, context.text)


def suggest_hunt_targets(context: AutocompleteContext) -> Iterable[str]:
    return lookups.search_hunt_targets(context.reader, context.text)


def suggest_templates(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, (template.title for template in TEMPLATES.values()))


NeighborhoodOption = Transform[str, Autocomplete(suggest_neighborhoods)]
StoredNeighborhoodOption = Transform[str, Autocomplete(suggest_stored_neighborhoods)]
NpcOption = Transform[str, Autocomplete(suggest_npcs)]
HolderOption = Transform[str, Autocomplete(suggest_holders)]
HuntTargetOption = Transform[str, Autocomplete(suggest_hunt_targets)]
TemplateOption = Transform[str, Autocomplete(suggest_templates)]
DangerOption = Transform[DangerLevel, EnumValues(DangerLevel)]
RoleOption = Transform[NpcRole, EnumValues(NpcRole)]

NEIGHBORHOOD_DESCRIPTION = "One of the city's, or a kind such as slum"
ROLE_DESCRIPTION = "What they are. Needed for someone new"
NOTES_DESCRIPTION = "For the GM's eyes"
