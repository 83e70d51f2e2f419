"""Run the scenarios, and write a release's databases, exports, manifest, interface and fields."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.demo.simulated_guild import SimulatedGuild
from bot.store.backups import create_backup
from bot.store.exports.schema import get_exportable_kinds
from rules.documents import Draft, PendingChoice
from rules.games import DOCUMENT_TYPES, GAMES
from scripts.make_fixtures import gutter, spy, street
from scripts.make_fixtures.database import read_documents, read_rows
from scripts.make_fixtures.recorder import Choice, Recorder, get_last_interaction
from scripts.make_fixtures.replay import (
    ADMIN,
    FixtureGuild,
    Json,
    get_route,
    list_modal_fields,
    open_replay_guild,
)
from scripts.make_fixtures.routes import list_routes
from scripts.make_fixtures.stored_fields import list_stored_fields

CHANNEL_NAMES = ("street", "spy", "gutter", "no-gm", "imported", "story")
USER_NAMES = (ADMIN, "gm", "ann", "bob", "cy", "dee", "eve", "fay", "gil")
IDS = {
    "guild": 1_100_000_000_000_000_000,
    "channels": {name: 1_200_000_000_000_000_000 + n for n, name in enumerate(CHANNEL_NAMES)},
    "users": {name: 1_300_000_000_000_000_000 + n for n, name in enumerate(USER_NAMES)},
}


async def record_release(output_directory: Path, temporary_directory: Path) -> None:
    database = temporary_directory / "play.db"
    async with SimulatedGuild.open(f"sqlite+aiosqlite:///{database}") as simulation:
        recorder = Recorder(FixtureGuild(simulation, IDS))
        await simulation.env.settle()
        for scenario in (street.play_campaign, spy.play_campaign, gutter.play_campaign):
            await scenario(recorder)
        await street.play_campaign_without_gm(recorder)
        await write_exports(recorder, output_directory)
        await street.import_campaign(recorder, (output_directory / "street.json").read_bytes())
        await create_backup(simulation.url, output_directory / "backup.db")
        interface = {
            "commands": simulation.bot.build_command_payload(),
            "routes": list_routes(simulation.bot),
            "modals": [await record_modal(recorder, opener) for opener in recorder.modal_openers],
        }
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
    live_database = Path(shutil.copy(database, output_directory / "live.db"))
    manifest = {
        "ids": IDS,
        "undo_buttons": recorder.undo_buttons,
        "choices": [await record_choice(choice, database) for choice in recorder.choices],
    }
    check_coverage(live_database, manifest, interface)
    fields = list_stored_fields(DOCUMENT_TYPES)
    contents = {"manifest": manifest, "interface": interface, "stored_fields": fields}
    for name, content in contents.items():
        text = json.dumps(content, indent=1, ensure_ascii=False)
        (output_directory / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")


async def write_exports(recorder: Recorder, output_directory: Path) -> None:
    for game in GAMES:
        response = await recorder.guild.get_user("gm", game).slash("campaign export")
        (output_directory / f"{game}.json").write_bytes(
            await response.message.attachments[0].read()
        )


async def record_modal(recorder: Recorder, opener: Json) -> Json:
    response = await recorder.guild.send_interaction(opener)
    if response.modal is None:
        raise RuntimeError(f"{opener} opened no modal: {response!r}")
    return {
        "route": get_route(response.modal["custom_id"]),
        "opener": opener,
        "fields": {
            field["custom_id"]: {
                "type": field["type"],
                "values": [option["value"] for option in field.get("options", ())],
            }
            for field in list_modal_fields(response.modal)
        },
    }


async def record_choice(choice: Choice, database: Path) -> Json:
    answers = [await record_answer(choice.kind, *answer, database) for answer in choice.answers]
    return {
        "kind": choice.kind,
        "is_draft": issubclass(DOCUMENT_TYPES[choice.kind], Draft),
        "controls": choice.controls,
        "answers": answers,
    }


async def record_answer(kind: str, interaction: Json, modal_values: Json, database: Path) -> Json:
    """Answer on a copy of `database`, and describe what happened to the `kind` document."""
    copy = Path(shutil.copy(database, database.with_name("copy.db")))
    interactions = [interaction]
    async with open_replay_guild(f"sqlite+aiosqlite:///{copy}", IDS) as guild:
        response = await guild.send_interaction(interaction)
        if response.modal:
            user = guild.get_user(interaction["user"], interaction["channel"])
            response = await user.submit(response, **modal_values)
            interactions.append(get_last_interaction(guild, user))
    before, after = read_documents(database), read_documents(copy)
    changed_keys = [key for key in before if key[1] == kind and before[key] != after.get(key)]
    if len(changed_keys) > 1:  # the answer also changed documents that it does not refer to
        arguments = interaction["data"]["custom_id"].split(":")
        changed_keys = [key for key in changed_keys if key[2] in arguments]
    if len(changed_keys) != 1:
        raise RuntimeError(f"{interaction} changed {len(changed_keys)} of {kind}: {response!r}")
    return {
        "interactions": interactions,
        "document": changed_keys[0],
        "deletes_document": changed_keys[0] not in after,
    }


def check_coverage(database: Path, manifest: Json, interface: Json) -> None:
    """Raise if the scenarios omit a document kind, an answer, a modal or an Undo button."""
    answerable_kinds = {
        name
        for name, kind in DOCUMENT_TYPES.items()
        if issubclass(kind, PendingChoice) or (issubclass(kind, Draft) and kind.IS_UNFINISHED)
    }
    exportable_kinds = {name for game in GAMES.values() for name in get_exportable_kinds(game)}
    exported_kinds = {
        document["kind"]
        for game in GAMES
        for document in json.loads(database.with_name(f"{game}.json").read_bytes())["documents"]
    }
    modal_routes = {name for name, route in interface["routes"].items() if route["is_modal"]}
    omissions = {
        "kinds": DOCUMENT_TYPES.keys() - {row["kind"] for row in read_rows(database, "documents")},
        "exported_kinds": exportable_kinds - exported_kinds,
        "answers": answerable_kinds - {choice["kind"] for choice in manifest["choices"]},
        "modals": modal_routes - {modal["route"] for modal in interface["modals"]},
        "undo_buttons": GAMES.keys() - manifest["undo_buttons"].keys(),
    }
    if any(omissions.values()):
        raise RuntimeError(f"the scenarios omit {omissions}")
