"""Rate limits, scheduling and the storage quota of imports and exports."""

import asyncio
import gzip
from math import inf

import pytest

from bot.services import import_export
from bot.services.context import Caller
from bot.services.unit_of_work import GuildContext
from bot.store.exports.schema import MB, ImportLimits
from rules.errors import ActionError
from tests.database import dump_tables
from tests.exports import build_entry, build_export, build_hero, encode_export
from tests.exports import import_file as upload
from tests.helpers import click_stale
from tests.second_server import create_other_admin

EMPTY_EXPORT = encode_export(build_export())


def build_repetitive_export(entry_count, text="x" * 1_900):
    """Return a small gzip file that takes about 1 MB of storage for each 500 entries."""
    journal = [build_entry(number, text) for number in range(1, entry_count + 1)]
    return gzip.compress(encode_export(build_export([build_hero(1)], journal)))


def build_admin_context(guild, server_id):
    return GuildContext(
        Caller(server_id, 0, 0, can_manage_server=True), guild.bot.store, guild.dice
    )


async def test_exports_are_rate_limited_but_play_and_the_host_are_not(guild, rate_limit_clock):
    await guild.gm.slash("campaign new", name="Ours")
    confirmation = await guild.gm.slash("campaign delete", name="Ours")
    for _ in range(29):
        assert (await guild.gm.slash("campaign export")).message.attachments
    assert not (await guild.gm.slash("dice")).ephemeral
    rate_limit_clock.seconds += 600
    for error_card in (
        await guild.gm.slash("campaign export"),
        await guild.gm.slash("campaign delete", name="Ours"),
        outdated := await click_stale(guild, guild.gm, confirmation, "Delete it"),
    ):
        assert (error_card.ephemeral, error_card.message.attachments) == (True, [])
        assert "30 exports in 60 minutes. Try again in 50 minutes." in error_card.text
    assert "Not deleted yet" in outdated.text
    assert (
        await import_export.export_campaign(build_admin_context(guild, guild.handle.id), "Ours")
    ).entry_count == 1
    rate_limit_clock.seconds += 3_000
    assert (await guild.gm.slash("campaign export")).message.attachments


async def test_confirming_a_deletion_is_not_rate_limited(guild, rate_limit_clock):
    await guild.gm.slash("campaign new", name="Ours")
    for _ in range(30):
        confirmation = await guild.gm.slash("campaign delete", name="Ours")
    assert "is deleted" in (await guild.gm.click(confirmation, "Delete it")).text


async def test_imports_are_rate_limited(guild, rate_limit_clock):
    for _ in range(30):
        assert "not a campaign export" in (await upload(guild, b"[]")).text
    error_card = await upload(guild, EMPTY_EXPORT)
    assert "30 imports in 60 minutes. Try again in 60 minutes." in error_card.text
    rate_limit_clock.seconds += 3_600
    assert "now plays" in (await upload(guild, EMPTY_EXPORT)).text


async def test_an_unauthorized_request_does_not_count_against_a_rate_limit(guild, rate_limit_clock):
    await guild.gm.slash("campaign new", name="Ours")
    for _ in range(31):
        assert "only its GM" in (await guild.ann.slash("campaign export")).text
        error_card = await guild.ann.slash("campaign import", file=("a.json", EMPTY_EXPORT))
        assert "Manage Server" in error_card.text


async def test_long_jobs_run_round_robin_by_server(guild):
    first, second, completed = build_admin_context(guild, 1), build_admin_context(guild, 2), []
    await import_export.import_campaign(second, EMPTY_EXPORT, "Ours")
    await guild.bot.store.load_server(2)

    async def record_completion(name, job):
        await job
        completed.append(name)

    await asyncio.gather(
        *(
            record_completion("import", import_export.import_campaign(first, EMPTY_EXPORT, None))
            for _ in range(3)
        ),
        record_completion("export", import_export.export_campaign(second, "Ours")),
    )
    assert completed == ["import", "export", "import", "import"]


async def test_a_server_holds_one_downloaded_file_in_memory_at_a_time(guild):
    context, events = build_admin_context(guild, 1), []

    async def download_file():
        events.append("downloaded")
        return EMPTY_EXPORT

    async def import_file():
        await import_export.import_attachment(context, len(EMPTY_EXPORT), download_file, None)
        events.append("imported")

    await asyncio.gather(import_file(), import_file())
    assert events == ["downloaded", "imported"] * 2


async def test_an_import_past_the_storage_quota_is_rejected_and_leaves_no_rows(guild):
    guild.bot.store.storage_quota = int(1.5 * MB)
    content = build_repetitive_export(500)
    assert "now plays" in (await upload(guild, content)).text
    before = await dump_tables(guild.url)
    await guild.restart()
    guild.bot.store.storage_quota = int(1.5 * MB)
    error_card = await upload(guild, content)
    assert error_card.ephemeral
    assert "needs 1.0 MB" in error_card.text
    assert "uses 1.0 MB of its 1.5 MB storage quota" in error_card.text
    assert await dump_tables(guild.url) == before

    other_admin = await create_other_admin(guild)
    accepted = await other_admin.slash("campaign import", file=("export.json", content))
    assert "now plays" in accepted.text
    await guild.gm.click(await guild.gm.slash("campaign delete", name="Night Shift"), "Delete it")
    assert "now plays" in (await upload(guild, content)).text


async def test_a_rejected_import_never_writes_more_than_the_quota(guild, monkeypatch):
    store, written_sizes = guild.bot.store, []
    store.storage_quota, execute_transaction = MB, store.writer.execute_transaction

    async def record_sizes(batches):
        written_sizes.extend(len(row.get("facts", "")) for _, rows in batches for row in rows)
        await execute_transaction(batches)

    monkeypatch.setattr(store.writer, "execute_transaction", record_sizes)
    assert "storage quota" in (await upload(guild, build_repetitive_export(1_500))).text
    assert 0 < sum(written_sizes) <= MB


async def test_the_quota_counts_bytes_and_not_characters(guild):
    guild.bot.store.storage_quota = MB
    content = build_repetitive_export(100, "🦇" * 1_900)
    assert "now plays" in (await upload(guild, content)).text
    assert "storage quota" in (await upload(guild, content)).text


async def test_play_counts_toward_the_quota_but_is_never_rejected(guild):
    guild.bot.store.storage_quota = 1
    assert "now plays" in (await upload(guild, EMPTY_EXPORT)).text
    assert not (await guild.ann.slash("dice")).ephemeral
    assert "storage quota" in (await upload(guild, EMPTY_EXPORT)).text
    assert not (await guild.ann.slash("dice")).ephemeral


async def test_any_size_disables_the_quota(guild):
    guild.bot.store.storage_quota = 1
    context, content = build_admin_context(guild, 1), build_repetitive_export(5)
    with pytest.raises(ActionError, match="--any-size"):
        await import_export.import_campaign(context, content, None)
    assert (
        await import_export.import_campaign(context, content, None, ImportLimits(inf, inf, inf))
    ).entry_count == 5


async def test_the_delete_card_warns_if_the_quota_could_refuse_the_import(guild):
    await guild.gm.slash("campaign new", name="Ours")
    await guild.ann.slash("dice")
    assert "storage quota" not in (await guild.gm.slash("campaign delete", name="Ours")).text
    guild.bot.store.storage_quota = 1
    confirmation = await guild.gm.slash("campaign delete", name="Ours")
    assert "storage quota" in confirmation.text
    await guild.ann.slash("dice")
    assert "storage quota" in (await guild.gm.click(confirmation, "Delete it")).text
