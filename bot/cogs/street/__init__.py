"""The commands of Street Level."""

from bot.cogs.game_ui import GameUI
from bot.cogs.street.advancement import AdvancementCog
from bot.cogs.street.bad_guys import BadGuysCog
from bot.cogs.street.city.group import CityCog
from bot.cogs.street.city.incidents import IncidentsCog
from bot.cogs.street.city.previews import PreviewsCog
from bot.cogs.street.encounters import EncountersCog
from bot.cogs.street.gm import GmCog
from bot.cogs.street.healing import HealingCog
from bot.cogs.street.heroes import HeroesCog
from bot.cogs.street.laying_low import LayingLowCog
from bot.cogs.street.odds import OddsCog
from bot.cogs.street.patrols import PatrolsCog
from bot.cogs.street.recap import RecapCog
from bot.cogs.street.roll_adjustment import RollAdjustmentCog
from bot.cogs.street.roll_prompts import RollPromptsCog
from bot.cogs.street.rolls import RollsCog
from bot.cogs.street.scenes import ScenesCog
from bot.cogs.street.story import StoryCog
from bot.cogs.street.suggestions import SuggestionsCog
from bot.services.context import ReadContext
from bot.views.pending import PendingChoiceSummary
from bot.views.street.city.incidents import list_pending_ambushes
from bot.views.street.encounters import list_pending_dilemmas
from bot.views.street.hero_sheet import render_sheet
from bot.views.street.heroes import render_first_hero_prompt
from bot.views.street.rolls import list_pending_choices


def _list_pending(context: ReadContext) -> list[PendingChoiceSummary]:
    return [
        *list_pending_choices(context),
        *list_pending_ambushes(context),
        *list_pending_dilemmas(context),
    ]


GAME_UI = GameUI(
    cogs=[
        AdvancementCog,
        BadGuysCog,
        CityCog,
        EncountersCog,
        GmCog,
        HealingCog,
        HeroesCog,
        IncidentsCog,
        LayingLowCog,
        OddsCog,
        PatrolsCog,
        PreviewsCog,
        RecapCog,
        RollAdjustmentCog,
        RollPromptsCog,
        RollsCog,
        ScenesCog,
        StoryCog,
        SuggestionsCog,
    ],
    render_sheet=render_sheet,
    render_newcomer=render_first_hero_prompt,
    list_pending=_list_pending,
    help_topic="start",
)
