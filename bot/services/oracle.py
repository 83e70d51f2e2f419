"""Ask the oracle in a campaign of any game."""

from bot.services.context import ActionContext
from rules import oracle
from rules.oracle import Likelihood, OracleResult


def ask_oracle(
    context: ActionContext, question: str, likelihood: Likelihood, *, is_secret: bool
) -> OracleResult:
    """Answer `question`. Any member may ask, publicly or in secret."""
    return oracle.ask_oracle(
        context.transaction, context.campaign.game, question, likelihood, is_secret=is_secret
    )
