"""Cards for exporting, importing and deleting a campaign."""

import re
from collections.abc import Sequence

from bot.services.import_export import ImportResult
from bot.store.exports.writer import CampaignExport
from bot.store.models import Campaign
from bot.store.sizes import MB
from bot.views.markdown import escape_markdown, format_bold, join_with_dots
from bot.views.message import (
    AccentColor,
    Button,
    ButtonStyle,
    Card,
    FileAttachment,
    Mention,
    Row,
    Select,
    SelectOption,
)
from bot.views.pagination import paginate
from rules.characters import Character
from rules.formatting import format_count
from rules.names import fold_name
from rules.types import replace

MAX_UNCOMPRESSED_BYTES = 1 * MB  # a smaller export is sent as JSON that any editor opens

QUOTA_WARNING = (
    "This server is past its storage quota, so an import here may be refused. "
    "The bot's host can always import the file."
)
_TOO_LARGE_MESSAGE = (
    "It is too large to travel through Discord. "
    "The bot's host can save it with `street-level export`."
)


def render_export(export: CampaignExport, unexported_lines: Sequence[str]) -> Card:
    name = escape_markdown(export.campaign.name)
    if not export.is_importable:
        return Card(
            f"{name} won't fit in a file",
            [_TOO_LARGE_MESSAGE],
            color=AccentColor.BAD,
            ephemeral=True,
        )
    return Card(
        f"The file on {name}",
        [
            _format_summary(export.campaign, export.entry_count),
            "🔒 It holds the GM's secrets.",
            *unexported_lines,
        ],
        footer="/campaign import reads it, on any server.",
        color=AccentColor.SECRET,
        ephemeral=True,
        file=_build_attachment(export),
    )


def render_import(result: ImportResult) -> Card:
    campaign = result.campaign
    return Card(
        f"This channel now plays {escape_markdown(campaign.name)}",
        [
            _format_summary(campaign, result.entry_count),
            "Players, claim your characters below." if result.unclaimed else "",
            "It has no GM yet. Name one with /campaign gm.",
        ],
        build_claim_rows(campaign, result.unclaimed),
        color=AccentColor.GOOD,
    )


def build_claim_rows(
    campaign: Campaign, unclaimed: Sequence[Character], page: int = 0
) -> list[Row]:
    current_page = paginate(unclaimed, page, 25, ("campaign.unclaimed", campaign.id))
    options = [SelectOption(character.name, character.id) for character in current_page.items]
    return [
        Select("Claim a character", ("campaign.claim", campaign.id), options),
        current_page.buttons,
    ]


def render_unclaimed(campaign: Campaign, characters: Sequence[Character], page: int) -> Card:
    return Card(
        f"Unclaimed in {escape_markdown(campaign.name)}",
        [f"{format_count(len(characters), 'character')} to pick from."],
        build_claim_rows(campaign, characters, page),
        ephemeral=True,
    )


def render_claimed(character: Character, user_id: int) -> Card:
    return Card(
        f"{escape_markdown(character.name)} is back in town",
        [f"Played by {Mention(user_id)}."],
        footer="/sheet shows them. /undo takes a slip back.",
        color=AccentColor.GOOD,
    )


def render_delete_confirmation(export: CampaignExport, warning_lines: Sequence[str]) -> Card:
    """Return the confirmation with the export attached, so the button never arrives without it."""
    campaign, is_importable = export.campaign, export.is_importable
    label = "Delete it for good" if is_importable else "Delete it with no export"
    delete = Button(
        label, ("campaign.delete", campaign.id, export.last_exported_number), ButtonStyle.DANGER
    )
    return Card(
        f"Delete {escape_markdown(campaign.name)}?",
        [
            "Its characters and its whole journal go with it, and /undo can't help.",
            "**Save this file first.** /campaign import brings it back."
            if is_importable
            else _TOO_LARGE_MESSAGE,
            *(warning_lines if is_importable else ()),
        ],
        [[Button("Keep it", ("dismiss",)), delete]],
        color=AccentColor.BAD,
        ephemeral=True,
        file=_build_attachment(export) if is_importable else None,
    )


def render_outdated_export(export: CampaignExport, warning_lines: Sequence[str]) -> Card:
    card = render_delete_confirmation(export, warning_lines)
    notice = "Not deleted yet: someone has played since the last file."
    return replace(card, lines=[notice, *card.lines])


def render_deleted(campaign: Campaign) -> Card:
    """Return a new message, because editing the confirmation would remove its attachment."""
    return Card(
        f"{escape_markdown(campaign.name)} is deleted",
        ["Save the file above if you have not. Discord will not keep it for you."],
        ephemeral=True,
    )


def _format_summary(campaign: Campaign, entry_count: int) -> str:
    return join_with_dots(
        format_bold(campaign.game.title),
        format_count(entry_count, "journal entry", "journal entries"),
    )


def _build_attachment(export: CampaignExport) -> FileAttachment:
    stem = "-".join(re.findall(r"[a-z0-9]+", fold_name(export.campaign.name)))[:60] or "campaign"
    if export.json_size <= MAX_UNCOMPRESSED_BYTES:
        return FileAttachment(f"{stem}.json", export.decompress_json())
    return FileAttachment(f"{stem}.json.gz", export.compressed_json)
