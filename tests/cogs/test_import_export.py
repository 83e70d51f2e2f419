import asyncio
import gzip
import json
from contextlib import suppress

import pytest

from bot.demo import OPENING_SCENES
from bot.store import campaigns, import_staging
from bot.store.errors import StoreError
from bot.store.exports import schema
from rules.characters import Character
from rules.documents import Draft, PendingChoice
from rules.spy.penalties import Penalty
from rules.street.areas import Area
from rules.street.city.drafts import EncounterTableDraft
from rules.street.heroes import Hero
from rules.street.roll_documents import RollRequest
from rules.types import replace
from tests.cogs.street.helpers import StreetDriver
from tests.database import dump_tables
from tests.exports import (
    build_entry,
    build_export,
    build_hero,
    encode_export,
    import_file,
    read_attachment,
)
from tests.helpers import click_stale, load_stored_state, load_undoable_documents


@pytest.mark.parametrize("game", OPENING_SCENES)
async def test_export_round_trip_omits_only_users_and_pending_choices(guild, game):
    await OPENING_SCENES[game](guild)
    await guild.gm.slash("dice", secret=True)
    await guild.gm.slash("campaign settings", labels="as printed")
    await guild.gm.slash("undo")
    before = await load_undoable_documents(guild)
    card = await guild.gm.slash("campaign export")
    _, content = await read_attachment(card)
    assert card.ephemeral
    assert not any(str(p.id).encode() in content for p in (guild.gm, guild.ann, guild.bob))

    await import_file(guild, content, name="Moved")
    assert await load_undoable_documents(guild) == {
        key: replace(d, owner=None, is_active=False, author=None) if isinstance(d, Character) else d
        for key, d in before.items()
        if not isinstance(d, PendingChoice | Draft)
    }
    _, second_export = await read_attachment(await guild.gm.slash("campaign export"))
    assert json.loads(second_export) == json.loads(content) | {"name": "Moved"}
    assert "undone" in (await guild.gm.slash("journal")).text
    assert "Dice, 1d6" in (await guild.gm.slash("journal")).text
    assert "Dice, 1d6" not in (await guild.ann.slash("journal")).text
    assert "Nothing of yours" in (await guild.gm.slash("undo")).text


@pytest.mark.parametrize("game", OPENING_SCENES)
async def test_players_claim_their_characters_from_the_card(guild, game):
    await OPENING_SCENES[game](guild)
    card = await import_file(
        guild, (await read_attachment(await guild.gm.slash("campaign export")))[1]
    )
    name = card.option_labels[0]
    assert not card.ephemeral
    assert "is back in town" in (await guild.ann.select(card, name)).text
    assert name in (await guild.ann.slash("sheet")).text
    assert "someone else's" in (await guild.bob.select(card, name)).text
    assert len((await guild.ann.slash("journal", hero=name)).text.split("\n-# #")) > 2


async def test_an_active_scene_moves_to_the_importing_channel(guild):
    await OPENING_SCENES["street"](guild)
    scene = await guild.gm.slash("scene show")
    file = await read_attachment(await guild.gm.slash("campaign export"))
    admin = guild.gm.in_channel(guild.handle.create_text_channel("docks"))
    await admin.slash("campaign import", file=file)
    assert "Nightjar" in scene.text
    assert "Nightjar" in (await admin.slash("scene show")).text


async def test_unclaimed_characters_are_paginated(guild):
    card = await import_file(guild, encode_export(build_export([build_hero(n) for n in range(30)])))
    next_page = await guild.ann.click(card, "More")
    assert len(card.option_labels) == 25
    assert len(next_page.option_labels) == 5
    assert "is back in town" in (await guild.ann.select(next_page, next_page.option_labels[0])).text


async def test_only_the_gm_exports_and_only_an_admin_imports_or_deletes(guild):
    await guild.gm.slash("campaign new", name="Ours")
    assert "only its GM" in (await guild.ann.slash("campaign export")).text
    await guild.gm.slash("campaign gm", member=guild.ann)
    name, content = await read_attachment(await guild.ann.slash("campaign export"))
    assert name == "ours.json"
    assert "only its GM" in (await guild.bob.slash("campaign export", name="Ours")).text
    assert "Manage Server" in (await guild.ann.slash("campaign import", file=(name, content))).text
    assert "Manage Server" in (await guild.ann.slash("campaign delete", name="Ours")).text


async def test_an_import_grants_no_permissions(guild):
    card = await import_file(
        guild, encode_export(build_export([build_hero(1, owner=guild.bob.id, seated=True)]))
    )
    (imported,) = (await load_stored_state(guild)).index.list_documents()
    assert (imported.owner, imported.is_active) == (None, False)
    assert "no GM" in card.text
    assert str(guild.bob.id) not in str(await dump_tables(guild.url))


async def test_an_import_never_replaces_a_campaign(guild):
    content = encode_export(build_export())
    await import_file(guild, content)
    assert "plays Night Shift 2" in (await import_file(guild, content)).text
    assert "is taken" in (await import_file(guild, content, name="NIGHT shift")).text


async def test_an_invalid_last_entry_rolls_back_the_import(guild):
    before = await dump_tables(guild.url)
    journal = [*map(build_entry, range(1, 500)), build_entry(7)]
    error_card = await import_file(guild, encode_export(build_export([build_hero(1)], journal)))
    assert error_card.ephemeral
    assert "#7 follows #499" in error_card.text
    assert await dump_tables(guild.url) == before


async def test_a_partial_import_is_hidden_and_later_deleted(guild, monkeypatch):
    store = guild.bot.store
    await guild.gm.slash("campaign new", name="Ours")
    (campaign,) = await campaigns.list_all_campaigns(store)
    before = await dump_tables(guild.url)
    partial_campaign = replace(campaign, id="half", name="Half")
    monkeypatch.setattr(import_staging, "IMPORT_TIMEOUT_SECONDS", 0)
    with suppress(asyncio.CancelledError):
        async with import_staging.stage_import(store, partial_campaign) as staging:
            await staging.flush()
            raise asyncio.CancelledError
    assert await dump_tables(guild.url) != before
    await guild.restart()
    assert "Half" not in (await guild.gm.slash("campaign list")).text
    with pytest.raises(StoreError, match="was aborted"):
        await staging.publish_campaign(partial_campaign, None)
    await campaigns.delete_orphaned_campaigns(guild.bot.store)
    assert await dump_tables(guild.url) == before


async def test_a_large_export_is_gzipped_and_importable(guild):
    file = build_export([build_hero(1)], [build_entry(n, "Biff! " * 300) for n in range(1, 700)])
    await import_file(guild, encode_export(file))
    name, content = await read_attachment(await guild.gm.slash("campaign export"))
    assert name == "night-shift.json.gz"
    assert json.loads(gzip.decompress(content))["journal"] == file["journal"]
    assert "699 journal entries" in (await import_file(guild, content)).text


async def test_the_delete_confirmation_includes_an_export(guild):
    empty = await dump_tables(guild.url)
    await OPENING_SCENES["street"](guild)
    confirmation = await guild.gm.slash("campaign delete", name="The Long Night")
    assert "is deleted" in (await guild.gm.click(confirmation, "Delete it")).text
    assert await dump_tables(guild.url) == empty
    assert (
        "has been deleted" in (await click_stale(guild, guild.gm, confirmation, "Delete it")).text
    )
    assert (
        "Nightjar"
        in (await import_file(guild, (await read_attachment(confirmation))[1])).option_labels
    )


async def test_deletion_covers_every_batch_of_rows(guild):
    empty = await dump_tables(guild.url)
    await import_file(
        guild, encode_export(build_export([build_hero(1)], [build_entry(n) for n in range(1, 700)]))
    )
    confirmation = await guild.gm.slash("campaign delete", name="Night Shift")
    assert "is deleted" in (await guild.gm.click(confirmation, "Delete it")).text
    assert await dump_tables(guild.url) == empty


async def test_deletion_requires_a_new_export_after_later_play(guild):
    await guild.gm.slash("campaign new", name="Doomed")
    confirmation = await guild.gm.slash("campaign delete", name="Doomed")
    await guild.ann.slash("dice", dice="3d8")
    second_export = await guild.gm.click(confirmation, "Delete it")
    assert "Not deleted yet" in second_export.text
    assert b"3d8" in (await read_attachment(second_export))[1]
    assert "is deleted" in (await guild.gm.click(second_export, "Delete it")).text


async def test_a_rejected_upload_deletes_nothing(guild):
    await guild.gm.slash("campaign new", name="Doomed")
    guild.env.inject_error("POST", "/interactions/*", status=413, code=40005)
    response = await guild.gm.slash("campaign delete", name="Doomed")
    assert response.buttons == []
    assert "Doomed" in (await guild.gm.slash("campaign list")).text


async def test_an_export_over_the_import_limit_is_reported(guild, monkeypatch):
    await guild.gm.slash("campaign new", name="Vast")
    monkeypatch.setattr(schema, "IMPORT_LIMITS", schema.ImportLimits(max_file_bytes=10))
    assert "street-level export" in (await guild.gm.slash("campaign export")).text
    confirmation = await guild.gm.slash("campaign delete", name="Vast")
    assert confirmation.buttons == ["Keep it", "Delete it with no export"]


async def test_the_export_and_delete_cards_list_the_open_choices(guild):
    await guild.gm.slash("campaign new", name="Ours")
    street = StreetDriver(guild)
    await street.add_hero("Nightjar", guild.ann)
    assert "Not in the file" not in (await guild.gm.slash("campaign export")).text
    await street.update_state(
        lambda state: state.put(
            RollRequest(id=state.get_by_name(Hero, "Nightjar").id, area=Area.SNEAK)
        )
    )
    admin = guild.gm.in_channel(guild.handle.create_text_channel("admin"))
    confirmation = await admin.slash("campaign delete", name="Ours")
    await guild.ann.slash("dice")
    for card in (
        confirmation,
        await admin.click(confirmation, "Delete it"),
        await guild.gm.slash("campaign export"),
    ):
        assert "Not in the file" in card.text
        assert "Nightjar is called on" in card.text


async def test_the_delete_card_counts_drafts(guild):
    await guild.gm.slash("campaign new", name="Ours")
    draft = EncounterTableDraft(
        id=str(guild.ann.id), author=guild.ann.id, neighborhood_id="docks", text="1 Rats"
    )
    await StreetDriver(guild).update_state(lambda state: state.put(draft))
    assert "1 unfinished draft" in (await guild.gm.slash("campaign delete", name="Ours")).text


async def test_a_pending_item_that_is_exported_is_not_listed_as_lost(guild):
    await guild.gm.slash("campaign new", name="Ours", game="Simple Spy System")
    await StreetDriver(guild).update_state(
        lambda state: state.put(Penalty(id="p", source="Max", target="Rosa"))
    )
    assert "Rosa" in (await guild.gm.slash("pending")).text
    assert "Not in the file" not in (await guild.gm.slash("campaign delete", name="Ours")).text


async def test_a_long_list_of_open_choices_ends_with_a_count(guild):
    await import_file(guild, encode_export(build_export([build_hero(n) for n in range(40)])))
    requests = [RollRequest(id=f"h{n}", area=Area.SNEAK) for n in range(40)]
    await StreetDriver(guild).update_state(lambda state: [*map(state.put, requests)])
    confirmation = await guild.gm.slash("campaign delete", name="Night Shift")
    assert confirmation.text.count("is called on") == 15
    assert "25 more open choices" in confirmation.text
