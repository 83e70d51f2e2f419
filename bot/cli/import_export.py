"""Implement `export` and `import`, with the permissions of a server's admin."""

from math import inf
from pathlib import Path
from random import SystemRandom

import click

from bot.services import import_export
from bot.services.context import Caller
from bot.services.unit_of_work import GuildContext
from bot.store import campaigns, files
from bot.store.exports.schema import IMPORT_LIMITS, ImportLimits
from bot.store.models import Campaign
from bot.store.store import Store
from rules.dice import Dice
from rules.errors import ActionError
from rules.formatting import format_count
from rules.names import fold_name


async def export_to_file(store: Store, file: Path, name: str | None, server_id: int | None) -> None:
    campaign = _select_campaign(await campaigns.list_all_campaigns(store), name, server_id)
    export = await import_export.export_campaign(
        _create_admin_context(store, campaign.server_id), campaign.name
    )
    content = export.compressed_json if file.suffix.lower() == ".gz" else export.decompress_json()
    _write_file(file, content)
    entries = format_count(export.entry_count, "journal entry", "journal entries")
    click.echo(f"Saved {campaign.name} to {file}, with {entries} and the GM's secrets.")
    if not export.is_importable:
        click.echo("It is too large for Discord. Import it with street-level import --any-size.")
    elif len(content) > IMPORT_LIMITS.max_file_bytes:
        click.echo("It is over 10 MB. Gzip it before you import it.")


async def import_from_file(
    store: Store, file: Path, name: str | None, server_id: int | None, any_size: bool
) -> None:
    limits = ImportLimits(inf, inf, inf) if any_size else IMPORT_LIMITS
    content = _read_file(file, limits)
    if server_id is None:
        server_ids = {campaign.server_id for campaign in await campaigns.list_all_campaigns(store)}
        if len(server_ids) != 1:
            raise ActionError("Say which server gets it, with --server and the server's id.")
        (server_id,) = server_ids
    imported = await import_export.import_campaign(
        _create_admin_context(store, server_id), content, name, limits
    )
    campaign, entries = imported.campaign, format_count(imported.entry_count, "entry", "entries")
    click.echo(f"Imported {campaign.name} into server {server_id}, with {entries} in its journal.")
    click.echo("To play it, run /campaign use in a channel. Players claim their characters there.")


def _create_admin_context(store: Store, server_id: int) -> GuildContext:
    caller = Caller(server_id, channel_id=0, user_id=0, can_manage_server=True)
    return GuildContext(caller, store, Dice(SystemRandom()))


def _select_campaign(stored: list[Campaign], name: str | None, server_id: int | None) -> Campaign:
    if not stored:
        raise ActionError(
            "The database holds no campaign. Check --config and the working directory."
        )
    in_server = [c for c in stored if server_id in (None, c.server_id)]
    matches = [c for c in in_server if name is None or fold_name(c.name) == fold_name(name)]
    if len(matches) == 1:
        return matches[0]
    reason = "Several campaigns match." if matches else "No campaign matches."
    choices = "".join(f"\n  {c.server_id}  {c.name}" for c in matches or in_server or stored)
    raise ActionError(f"{reason} Pick one with --server and --campaign:{choices}")


def _write_file(file: Path, content: bytes) -> None:
    try:
        if file.exists():
            raise ActionError(f"{file} exists already. Pick a new name.")
        with files.create_temporary_file(file.parent) as temporary_file:
            temporary_file.write_bytes(content)
            files.replace_atomically(temporary_file, file)
    except OSError as error:
        raise ActionError(f"Cannot write {file}: {error.strerror}.") from error


def _read_file(file: Path, limits: ImportLimits) -> bytes:
    """Read at most one byte past the limit, which is enough for the import to refuse it."""
    try:
        with file.open("rb") as stream:
            max_bytes = limits.max_file_bytes
            return stream.read(-1 if max_bytes == inf else int(max_bytes) + 1)
    except OSError as error:
        raise ActionError(f"Cannot read {file}: {error.strerror}.") from error
