"""The card of an /oracle answer."""

from bot.views.dice import EPHEMERAL_FOOTER
from bot.views.markdown import escape_markdown, format_faces, format_quote, format_subtext
from bot.views.message import AccentColor, Card
from rules.oracle import ANSWER_SIDES, QUALIFIER_SIDES, YES_THRESHOLDS, OracleResult, Qualifier

_CAPTIONS: dict[tuple[bool, Qualifier | None], str] = {
    (True, Qualifier.AND): "It goes further than you thought.",
    (True, Qualifier.BUT): "There is a catch.",
    (False, Qualifier.BUT): "It is not a flat no.",
    (False, Qualifier.AND): "That is not the half of it.",
}
"""The caption for each `is_yes` and `qualifier`."""


def render_oracle_result(result: OracleResult, *, is_secret: bool) -> Card:
    effect = "a twist" if result.twist else result.qualifier or "a plain answer"
    return Card(
        result.answer,
        [
            format_quote(result.question),
            _CAPTIONS.get((result.is_yes, result.qualifier), ""),
            f"**Twist:** {escape_markdown(result.twist.text)}" if result.twist else "",
            format_subtext(
                f"d{ANSWER_SIDES} {format_faces((result.answer_face,))} "
                f"{result.likelihood}, yes on {YES_THRESHOLDS[result.likelihood]}+"
            ),
            format_subtext(f"d{QUALIFIER_SIDES} {format_faces((result.qualifier_face,))} {effect}"),
        ],
        footer=EPHEMERAL_FOOTER if is_secret else "",
        color=AccentColor.SECRET if is_secret else AccentColor.NEUTRAL,
        ephemeral=is_secret,
    )
