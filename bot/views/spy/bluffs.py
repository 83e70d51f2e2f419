"""The private and public cards of a bluff."""

from bot.services.context import ReadContext
from bot.services.spy import bluffs, permissions
from bot.views.components import build_undo_button, get_gm_mention, omit_if_caller
from bot.views.markdown import (
    escape_markdown,
    format_faces,
    format_subtext,
    join_with_dots,
    truncate_text,
)
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Mention
from bot.views.spy.rolls import PendingStep, format_penalties, format_prompt
from rules.spy.bluffs import Bluff, find_hidden_die
from rules.types import replace

_RULES_SUMMARY = (
    "If called: a low claim earns a second luck die, a true one changes nothing, "
    "and a high one loses the die."
)


def render_bluff(context: ReadContext, bluff: Bluff, *, is_undoable: bool = True) -> Card:
    """Render the hidden die for its player until they claim, and otherwise the public card."""
    if bluff.claim is None and (face := bluffs.find_visible_face(context, bluff)):
        return _render_hidden_die(bluff, face)
    return _render_public_bluff(context, bluff, is_undoable=is_undoable)


def get_pending_step(context: ReadContext, bluff: Bluff) -> PendingStep:
    player, arguments = Mention(bluff.attempt.player), (bluff.id, bluff.version)
    accept = Button("Let it stand", ("spy.stand", *arguments))
    cancel = Button("Scrap it", ("spy.scrap", bluff.id), ButtonStyle.DANGER)
    if find_hidden_die(context.state, bluff) is None:
        reroll = Button("Shake again", ("spy.shake", bluff.id), ButtonStyle.PRIMARY)
        buttons = [reroll, accept, cancel] if bluff.claim else [reroll, cancel]
        return PendingStep("The cup is empty after an undo", player, buttons)
    if bluff.claim is None:
        show_die = Button("Look under the cup", ("spy.look", bluff.id), ButtonStyle.PRIMARY)
        return PendingStep("A number to name", player, [show_die, cancel])
    referee = get_gm_mention(context) or Mention(permissions.get_player_id(context, bluff.attempt))
    call = Button("Call", ("spy.call", *arguments), ButtonStyle.PRIMARY)
    buttons = [call, replace(accept, style=ButtonStyle.PRIMARY)]
    if referee == player or referee.is_role:  # the referee may have seen the die
        buttons.append(Button("Leave it to chance", ("spy.chance", *arguments)))
    return PendingStep("Call it, or let it stand?", referee, buttons)


def _render_hidden_die(bluff: Bluff, face: int) -> Card:
    route = ("spy.claim", bluff.id, bluff.die_id)
    claims = [Button(f"Claim {n}", (*route, n), ButtonStyle.PRIMARY) for n in range(1, 7)]
    return Card(
        "Under the cup",
        [
            f"{escape_markdown(bluff.attempt.name)}'s luck die is {format_faces((face,))}",
            _format_attempt(bluff),
            "What do you tell the table? Uncalled, your word is the die.",
        ],
        [claims[:3], claims[3:]],
        footer=_RULES_SUMMARY,
        color=AccentColor.SECRET,
        ephemeral=True,
    )


def _render_public_bluff(context: ReadContext, bluff: Bluff, *, is_undoable: bool) -> Card:
    step, name = get_pending_step(context, bluff), escape_markdown(bluff.attempt.name)
    mention = omit_if_caller(context, step.mention)
    return Card(
        f"{name} claims a {bluff.claim}" if bluff.claim else f"{name} hides the luck die",
        [_format_attempt(bluff), format_penalties(bluff.attempt), format_prompt(step, mention)],
        [step.buttons, [build_undo_button(context)] if is_undoable else []],
        footer=_RULES_SUMMARY,
        color=AccentColor.MIXED,
        mention=mention,
    )


def _format_attempt(bluff: Bluff) -> str:
    trait_names = ", ".join(trait.name for trait in bluff.attempt.traits)
    traits = escape_markdown(truncate_text(trait_names, 600))
    source = "table dice" if bluff.typed_faces else ""
    return format_subtext(join_with_dots(f"Against {bluff.attempt.target}", traits, source))
