"""The /gm group, whose subcommands override any value that the bot tracks."""

from bot.cogs.street.gm_gimmicks import GmGimmicksCog
from bot.cogs.street.gm_heroes import GmHeroesCog
from bot.cogs.street.gm_ladder import GmLadderCog
from bot.cogs.street.gm_rolls import GmRollsCog
from bot.interactions.cog import CampaignGroupCog
from rules.street.game import STREET


class GmCog(
    CampaignGroupCog,
    GmHeroesCog,
    GmRollsCog,
    GmGimmicksCog,
    GmLadderCog,
    group_name="gm",
    group_description="Overrule the books. With no GM, a player may for their own hero",
):
    game = STREET
