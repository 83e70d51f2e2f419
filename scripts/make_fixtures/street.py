"""The Street Level scenarios."""

import json

from bot.store.exports.schema import FORMAT
from scripts.make_fixtures import auto_gm
from scripts.make_fixtures.recorder import Recorder, build_interaction


async def play_campaign(recorder: Recorder) -> None:
    admin, gm, ann, bob, cy, dee = recorder.get_users(
        "street", "admin", "gm", "ann", "bob", "cy", "dee"
    )
    # Only a campaign with no stored `auto_gm` setting gets the notice about the automatic GM.
    header = {"format": FORMAT, "version": 1, "game": "street", "name": "The Long Night"}
    empty_export = json.dumps(header | {"documents": [], "journal": []}).encode()
    await admin.slash("campaign import", file=("empty.json", empty_export))
    await admin.slash("campaign gm", member=gm)
    await gm.slash("campaign settings", heat_scope="shared")
    await ann.slash("hero quick", archetype="brawler", name="Nightjar")
    await bob.slash("hero quick", archetype="detective", name="Gumshoe")
    await gm.slash("gm heat", hero="Nightjar", to=6)
    await gm.slash("gm calendar", day=9)
    await gm.slash("gm rename", rung="vandal", to="tagger")
    await gm.slash("gm xp", hero="Gumshoe", to=12)
    await gm.slash("dice", secret=True)

    await cy.slash("hero quick", name="Mayfly")
    await cy.slash("hero retire")
    await gm.slash("campaign remove", character="Mayfly")
    await cy.slash("hero quick", archetype="brawler", name="Señorita Ñu")
    await gm.slash("campaign assign", character="Señorita Ñu", member=dee)
    await cy.slash("hero quick", archetype="detective", name="Lantern")
    await gm.slash("gm heat", hero="Nightjar", to=20)
    await gm.slash("undo")

    await auto_gm.play_story(recorder, "The Long Night")
    await build_city(recorder)
    await play_scene(recorder)
    await create_drafts(recorder)
    await add_editor_modals(recorder)
    recorder.add_undo_button(gm, await gm.slash("gm injury", hero="Lantern", column="Fists", to=2))


async def build_city(recorder: Recorder) -> None:
    (gm,) = recorder.get_users("street", "gm")
    await gm.slash("city name", name="Port Mercy")
    await gm.slash("city add", name="The Narrows", kind="slum", gangs=True)
    await gm.slash("city add", name="The Docks", kind="waterfront")
    await gm.submit(
        await gm.slash("city table", neighborhood="The Docks"), lines="1-20 Observation"
    )
    await gm.slash("city cast", name="The Lamplighter", role="NPC hero")
    turf = await gm.slash(
        "city turf", who="The Moth", role="villain", neighborhood="The Narrows", case="the lamp job"
    )
    recorder.add_modals(gm, turf, "turf.edit")


async def play_scene(recorder: Recorder) -> None:
    gm, ann, bob, cy, dee = recorder.get_users("street", "gm", "ann", "bob", "cy", "dee")
    dice = recorder.guild.simulation.dice
    dice.queue_faces(10, 1, 3, 6, 5)  # an assault by a mugger
    await ann.slash("patrol", neighborhood="The Narrows")
    await gm.slash("badguy add", name="Eddie", rating=2, traits="speedy", notes="Owes the Moth.")

    roll = await cy.slash("roll sneak", dice="4 3 1", gimmicks="none", target="a door")
    for modifier in ("1", "4"):
        roll = await gm.submit(await gm.click(roll, "Adjust"), modifier=modifier)

    roll = await ann.slash("roll violence", dice="4 3 2 1", gimmicks="none")
    recorder.add_choice("roll", ann, roll, "roll.answer")

    roll = await dee.slash("roll figure", dice="6 6", gimmicks="none")
    recorder.add_choice("roll", dee, roll, "Make up my own", name="a tip", scope=["sneak"])
    recorder.add_modals(dee, roll, "Make up my own")
    recorder.add_choice("roll", gm, roll, "Adjust", modifier="3", column=["Sticks"])
    recorder.add_modals(gm, roll, "Adjust")

    request = await gm.slash("gm call", hero="Gumshoe", area="sneak")
    recorder.add_choice("call", bob, request, "roll.called")
    recorder.add_choice("call", gm, request, "gm.withdraw")


async def create_drafts(recorder: Recorder) -> None:
    admin, gm, bob, eve = recorder.get_users("street", "admin", "gm", "bob", "eve")
    prompt = await bob.slash("roll normal", modifier=-20)
    recorder.add_choice("held_plan", bob, prompt, "Roll anyway")

    ratings = {"great": ["sneak"], "good": ["tell", "figure"], "lousy": ["violence"]}
    discarded = await eve.submit(await eve.slash("hero create"), name="Finch", **ratings)
    await eve.click(await eve.click(discarded, "Discard"), "Discard")  # fills the draft archive
    draft = await eve.submit(await eve.slash("hero create"), name="Wren", **ratings)
    recorder.add_choice("hero_draft", eve, draft, "hero.life.ask", life="Drives a cab.")
    confirmation = await eve.click(draft, "Discard")
    recorder.add_choice("hero_draft", eve, confirmation, "hero.discard")
    recorder.add_modals(eve, draft, "hero.ratings", "hero.gimmick", "hero.life.ask")

    preview = await admin.slash("patrol", preview=True)
    recorder.add_choice("patrol_preview", admin, preview, "patrol.swap", "patrol.discard")
    recorder.add_modals(admin, preview, "patrol.edit")

    preview = await gm.slash("patrol", neighborhood="The Docks", preview=True)
    modal = await recorder.guild.send_interaction(build_interaction(gm, preview, "patrol.story"))
    preview = await gm.submit(modal, hook="A light in the warehouse.")
    recorder.add_choice("city_preview", gm, preview, "patrol.story", hook="A scream on the pier.")
    recorder.add_modals(gm, preview, "patrol.story")
    recorder.add_choice("preview_edits", gm, await gm.click(preview, "Discard"), "Discard it")

    error_card = await gm.submit(
        await gm.slash("city table", neighborhood="The Narrows"), lines="1-30 Assault"
    )
    recorder.add_choice("refused_table", gm, error_card, "place.table", lines="1-20 Citizens")
    recorder.add_modals(gm, error_card, "place.table")


async def add_editor_modals(recorder: Recorder) -> None:
    gm, bob = recorder.get_users("street", "gm", "bob")
    recorder.add_modals(bob, await bob.slash("hero edit"), "hero.story", "hero.gear")
    recorder.add_modals(bob, await bob.slash("xp spend"), "xp.gimmick")
    recorder.add_modals(gm, await gm.slash("badguy edit", name="Eddie"), "foe.edit")


async def play_campaign_without_gm(recorder: Recorder) -> None:
    admin, ann, eve = recorder.get_users("no-gm", "admin", "ann", "eve")
    await admin.slash("campaign new", name="Open Table")
    await ann.slash("hero quick", archetype="brawler", name="Magpie")
    await admin.slash("badguy add", name="The Banker", traits="speedy", notes="The admin's secret.")
    await ann.slash("badguy add", name="Lefty", traits="tough", notes="A member's note.")
    await admin.slash("city add", name="The Docks", kind="waterfront")
    blocked_patrol = await eve.slash("patrol", neighborhood="The Docks")
    recorder.add_choice("errand", eve, blocked_patrol, "hero.take")


async def import_campaign(recorder: Recorder, export: bytes) -> None:
    """Import `export`, whose characters then have no owner."""
    (admin,) = recorder.get_users("imported", "admin")
    await admin.slash("campaign import", file=("street.json", export), name="Imported")
