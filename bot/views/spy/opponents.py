"""The prompt for a Competitive roll whose opponent is missing or ambiguous."""

from bot.services.context import ReadContext
from bot.views.components import highlight_first_button
from bot.views.markdown import escape_markdown
from bot.views.message import Button, ButtonStyle, Card, Row, Select, SelectOption
from rules.formatting import format_list
from rules.spy.opponents import RollDraft, list_candidates
from rules.spy.penalties import PENALTY_AMOUNT


def render_opponent_prompt(context: ReadContext, draft: RollDraft) -> Card:
    nonce, typed_name = draft.nonce, draft.attempt.opponent
    agents = list_candidates(context.state, draft.attempt)
    rows: list[Row]
    if typed_name is None:
        text = "Competitive needs an opponent, and costs the luck die."
        options = [SelectOption(agent.name, agent.id) for agent in agents]
        buttons = [
            Button("Type a name", ("spy.opponent.name", nonce), ButtonStyle.PRIMARY),
            Button("Keep the luck die", ("spy.opponent.none", nonce)),
        ]
        rows = [Select("An agent", ("spy.opponent", nonce), options), buttons]
    else:
        suggestions = format_list((agent.name for agent in agents), "or")
        text = escape_markdown(f"No agent is called “{typed_name}”. Did you mean {suggestions}?")
        buttons = [Button(agent.name, ("spy.opponent", nonce, agent.id)) for agent in agents]
        confirm = Button("No, someone else", ("spy.opponent.typed", nonce))
        rows = [highlight_first_button(buttons), [confirm]]
    title, footer = f"Who takes the +{PENALTY_AMOUNT}?", "No dice have been rolled yet."
    return Card(title, [text], rows, footer=footer, ephemeral=True)
