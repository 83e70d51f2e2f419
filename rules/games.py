"""Every game that the bot runs, and every kind of document that it stores."""

from rules.documents import Document
from rules.game import Game
from rules.gutter.game import GUTTER
from rules.house_rules import HouseRules
from rules.spy.game import SPY
from rules.street.game import STREET

GAMES: dict[str, Game] = {game.key: game for game in (STREET, SPY, GUTTER)}
DEFAULT_GAME = STREET


def list_document_types(game: Game) -> tuple[type[Document], ...]:
    return (HouseRules, game.character_type, *game.document_types)


DOCUMENT_TYPES = {kind.KIND: kind for game in GAMES.values() for kind in list_document_types(game)}
