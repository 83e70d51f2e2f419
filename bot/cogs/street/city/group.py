"""The /city command group."""

from bot.cogs.street.city.encounter_tables import EncounterTablesCog
from bot.cogs.street.city.neighborhoods import NeighborhoodsCog
from bot.cogs.street.city.npcs import NpcsCog
from bot.cogs.street.city.turf import TurfCog
from bot.interactions.cog import CampaignGroupCog
from rules.street.game import STREET


class CityCog(
    NeighborhoodsCog,
    EncounterTablesCog,
    NpcsCog,
    TurfCog,
    CampaignGroupCog,
    group_name="city",
    group_description="Neighborhoods, their tables, and who operates where",
):
    game = STREET
