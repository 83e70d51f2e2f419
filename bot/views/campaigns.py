"""Cards that list campaigns, and that report a channel binding or a GM appointment."""

from collections.abc import Sequence

from bot.services.campaigns import EveryoneRoleError
from bot.services.context import ReadContext
from bot.store.models import Campaign, ServerCampaigns
from bot.views.import_export import build_claim_rows
from bot.views.markdown import escape_markdown, format_bold, format_subtext, join_with_dots
from bot.views.message import AccentColor, Button, ButtonStyle, Card, Mention
from rules.characters import Character


def render_campaign_opened(campaign: Campaign, unclaimed: Sequence[Character] = ()) -> Card:
    return Card(
        f"This channel now plays {escape_markdown(campaign.name)}",
        [
            join_with_dots(format_bold(campaign.game.title), _format_gm(campaign)),
            escape_markdown(campaign.game.command_hint),
            "" if campaign.has_gm else "To play with a GM, name one with /campaign gm.",
        ],
        [
            *build_claim_rows(campaign, unclaimed),
            [
                Button("Start playing", ("sheet", None), ButtonStyle.PRIMARY),
                Button("Help", ("help", None)),
            ],
        ],
        footer=escape_markdown(campaign.game.setup_note),
        color=AccentColor.GOOD,
    )


def render_campaign_list(server: ServerCampaigns, channel_campaign: Campaign | None) -> Card:
    lines = []
    for campaign in sorted(
        server.campaigns.values(), key=lambda c: (c != channel_campaign, c.name)
    ):
        channels = [
            f"<#{id_}>"
            for id_, campaign_id in server.bindings.items()
            if campaign_id == campaign.id
        ]
        default_label = "the default" if campaign.is_default else ""
        status = "played here" if campaign == channel_campaign else default_label
        overflow = f"+{len(channels) - 1}" if len(channels) > 1 else ""
        details = join_with_dots(
            campaign.game.title, _format_gm(campaign), status, *channels[:1], overflow
        )
        lines.append(f"{format_bold(campaign.name)}\n{format_subtext(details)}")
    return Card("Campaigns", lines or ["None yet. The first roll starts one."], ephemeral=True)


def render_gm_appointed(campaign: Campaign, *, can_mention: bool) -> Card:
    """Return the card for a new GM. `can_mention` is whether the bot can ping the GM role."""
    lines = [_format_gm(campaign), "Each player makes the GM's calls for their own character."]
    if campaign.has_gm:
        lines[1] = "The GM makes the calls, sees the secrets, and can overrule or undo anything."
    if not can_mention and campaign.gm_role_id != campaign.server_id:
        lines.append(
            "**This role won't be pinged when a choice waits for the GM.** To change that, turn on "
            "“Allow anyone to mention this role” in the role's settings."
        )
    return Card(escape_markdown(campaign.name), lines)


def render_everyone_confirmation(_context: ReadContext, error: EveryoneRoleError) -> Card:
    confirm = Button(
        "Make everyone a GM", ("campaign.gm.everyone", error.user_id), ButtonStyle.DANGER
    )
    return Card(
        "Make everyone a GM?",
        [
            "Every member could then read all the secrets, export them, and undo anything.",
            "To play without a GM, use /campaign gm with the nobody option instead.",
        ],
        [[Button("Leave it", ("dismiss",)), confirm]],
        color=AccentColor.BAD,
        ephemeral=True,
    )


def _format_gm(campaign: Campaign) -> str:
    user_id, role_id = campaign.gm_user_id, campaign.gm_role_id
    mentions = [str(Mention(user_id))] if user_id else []
    if role_id:
        mentions.append(
            "everyone" if role_id == campaign.server_id else str(Mention(role_id, True))
        )
    return f"GM: {' and '.join(mentions)}" if mentions else "No GM"
