"""Each game's commands and cards, by the game's key."""

from bot.cogs import gutter, spy, street
from bot.cogs.game_ui import GameUI
from bot.services.context import ReadContext

GAME_UIS: dict[str, GameUI] = {
    "street": street.GAME_UI,
    "spy": spy.GAME_UI,
    "gutter": gutter.GAME_UI,
}


def get_game_ui(context: ReadContext) -> GameUI:
    return GAME_UIS[context.campaign.game.key]
