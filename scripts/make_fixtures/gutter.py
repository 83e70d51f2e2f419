"""The Gutterpunk scenario."""

from bot.demo.simulated_user import CapturedResponse, SimulatedUser
from scripts.make_fixtures.recorder import Recorder


async def play_campaign(recorder: Recorder) -> None:
    admin, gm, ann, bob, cy = recorder.get_users("gutter", "admin", "gm", "ann", "bob", "cy")
    await admin.slash("campaign new", name="The Lower City", game="Gutterpunk")
    await admin.slash("campaign gm", member=gm)
    await gm.slash("campaign settings", gutterpunk_points=50)
    await ann.slash("gutter quick", archetype="cutpurse", name="Fingers")
    await bob.slash("gutter quick", archetype="witch", name="Nettle")
    await cy.slash("gutter quick", archetype="preacher", name="Deacon")
    await gm.slash("gutter foe", name="Knuckles", dodge=1, unarmed=3, tough=True)

    traits = await gm.slash("gutter traits")
    recorder.add_modals(gm, traits, "gutter.trait")
    await gm.submit(await gm.click(traits, "Add advantage"), name="Lucky", effect="Finds coins.")
    finds = await gm.slash("gutter finds")
    recorder.add_modals(gm, finds, "gutter.finds")
    await gm.submit(await gm.click(finds, "Rewrite it"), table="1-20 A cat")

    await create_pending_builds(recorder)
    await create_pending_choices(recorder)
    recorder.add_undo_button(ann, await ann.slash("gutter pockets", copper=6))


async def create_pending_builds(recorder: Recorder) -> None:
    admin, gm, dee, eve = recorder.get_users("gutter", "admin", "gm", "dee", "eve")
    await gm.click(await propose_build(dee, "Moth"), "Approve")
    proposal = await propose_build(eve, "Rake")
    recorder.add_choice("gutter_proposal", gm, proposal, "gutter.approve", "gutter.reject")

    draft = await admin.submit(await admin.slash("gutter create"), name="Soot", item1="a rope")
    recorder.add_choice("gutter_sketch", admin, draft, "gutter.finish")
    recorder.add_choice("gutter_sketch", admin, draft, "gutter.basics", skills="lying +1")
    recorder.add_modals(
        admin, draft, "gutter.basics", "gutter.abilities", "gutter.combat", "gutter.advantages"
    )
    edit_draft = await dee.slash("gutter edit")
    recorder.add_choice("gutter_rework", dee, edit_draft, "gutter.combat", dodge=["1"])


async def propose_build(user: SimulatedUser, name: str) -> CapturedResponse:
    """Finish a build whose Brawn of -4 needs the GM's approval."""
    draft = await user.submit(await user.slash("gutter create"), name=name)
    draft = await user.submit(await user.click(draft, "Abilities"), brawn=["-4"])
    return await user.click(draft, "Finish")


async def create_pending_choices(recorder: Recorder) -> None:
    gm, ann, bob, cy, dee = recorder.get_users("gutter", "gm", "ann", "bob", "cy", "dee")
    recorder.guild.simulation.dice.queue_faces(16)
    hit = await ann.slash("gutter attack", target="Knuckles")
    recorder.add_choice("gutter_blow", gm, hit, "gutter.land")

    bonus_request = await dee.slash("gutter check", ability="brawn", extra="cunning")
    recorder.add_choice("gutter_argument", gm, bonus_request, "gutter.argument")
    recorder.add_choice("gutter_argument", dee, bonus_request, "gutter.withdraw")

    await bob.slash("gutter cast", magic="high")
    confirmation = await bob.slash("gutter cast", magic="high")
    recorder.add_choice("gutter_brink", bob, confirmation, "gutter.brink")

    prayer = await cy.slash("gutter pray")
    recorder.add_choice("gutter_prayer", gm, prayer, "gutter.grant")
    recorder.add_choice("gutter_prayer", gm, prayer, "gutter.task", task="Feed the poor.")
    recorder.add_modals(gm, prayer, "gutter.task")
