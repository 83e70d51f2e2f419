import asyncio

import discord
import simcord
from simcord.interactions import base_payload

from bot.demo.simulated_user import CapturedResponse
from bot.store import engine
from bot.store.backups import open_maintenance_engine
from tests.database import dump_tables
from tests.interactions.deferral import force_deferral


async def deliver_commands(guild, *commands):
    """Deliver `commands` concurrently and unvalidated, including ones that no client offers."""
    records = []
    for command in commands:
        record, payload = base_payload(
            guild.env.backend,
            type=2,
            channel_id=guild.channel.id,
            guild_id=guild.handle.id,
            user_id=guild.gm.id,
            data={"id": "1", "type": 1} | command,
        )
        guild.env.backend.emit("INTERACTION_CREATE", payload)
        records.append(record)
    await guild.env.settle()
    return [CapturedResponse(simcord.InteractionResult(guild.env, record)) for record in records]


async def acquire_write_lock(connection):
    is_sqlite = connection.dialect.name == "sqlite"
    await connection.exec_driver_sql(
        "BEGIN IMMEDIATE" if is_sqlite else "LOCK journal IN SHARE MODE"
    )


async def test_forty_concurrent_actions_on_a_new_server_all_commit(guild):
    cards = await deliver_commands(guild, *[{"name": "dice"}] * 40)
    assert [card.ephemeral for card in cards] == [False] * 40
    stored = await dump_tables(guild.url)
    assert (len(stored["campaigns"]), len(stored["journal"])) == (1, 40)


async def test_a_roll_blocked_by_a_lock_is_deferred_and_sent_after_commit(guild, monkeypatch):
    await guild.ann.slash("dice")
    force_deferral(monkeypatch)
    deferred, defer = asyncio.Event(), discord.InteractionResponse.defer

    async def defer_and_signal(response, **options):
        await defer(response, **options)
        deferred.set()

    monkeypatch.setattr(discord.InteractionResponse, "defer", defer_and_signal)
    async with (
        open_maintenance_engine(guild.url) as other_engine,
        other_engine.connect() as connection,
    ):
        await acquire_write_lock(connection)
        roll_task = asyncio.create_task(guild.ann.slash("dice", dice="d20"))
        await asyncio.wait_for(deferred.wait(), 20)
        assert len((await dump_tables(guild.url))["journal"]) == 1
    card = await roll_task
    assert ("d20" in card.text, card.ephemeral) == (True, False)
    assert len((await dump_tables(guild.url))["journal"]) == 2


async def test_a_lock_timeout_is_reported(guild, monkeypatch):
    await guild.ann.slash("dice")
    monkeypatch.setattr(engine, "LOCK_TIMEOUT_MS", 500)
    await guild.restart()
    async with (
        open_maintenance_engine(guild.url) as other_engine,
        other_engine.connect() as connection,
    ):
        await acquire_write_lock(connection)
        response = await guild.ann.slash("dice", dice="d20")
    assert response.ephemeral
    assert "database is out of reach" in response.text
    assert "d20" not in (await guild.ann.slash("journal")).text
    assert not (await guild.ann.slash("dice")).ephemeral


async def test_an_unknown_command_gets_an_error(guild):
    (response,) = await deliver_commands(guild, {"name": "teleport"})
    assert response.ephemeral
    assert "has changed" in response.text


async def test_a_member_option_for_a_non_member_gets_an_error(guild):
    user = {"id": "7", "username": "Gone", "discriminator": "0", "avatar": None}
    gm = {"name": "gm", "type": 1, "options": [{"name": "member", "type": 6, "value": "7"}]}
    command = {"name": "campaign", "options": [gm], "resolved": {"users": {"7": user}}}
    (response,) = await deliver_commands(guild, command)
    assert response.ephemeral
    assert "Gone is not in this server" in response.text
