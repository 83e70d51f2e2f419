"""Change a campaign's house rules."""

from typing import Any

from bot.services.context import ActionContext
from rules import house_rules
from rules.errors import ActionError


def update_house_rules(context: ActionContext, **values: Any) -> None:
    """Set each house rule in `values` that is not None."""
    if changes := house_rules.find_changes(context.transaction, values):
        context.require_referee("change the house rules")
        game = context.campaign.game
        if "auto_gm" in changes and "auto_gm" not in game.house_rule_names:
            raise ActionError(f"{game.title} has no automatic GM. Try /oracle.")
        house_rules.apply_changes(context.transaction, changes, game.on_house_rules_change)
