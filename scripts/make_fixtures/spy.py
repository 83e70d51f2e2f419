"""The Simple Spy System scenario."""

from scripts.make_fixtures.recorder import Recorder


async def play_campaign(recorder: Recorder) -> None:
    admin, gm, ann, bob, cy, dee, eve = recorder.get_users(
        "spy", "admin", "gm", "ann", "bob", "cy", "dee", "eve"
    )
    dice = recorder.guild.simulation.dice
    await admin.slash("campaign new", name="The Monte Carlo Drop", game="Simple Spy System")
    await admin.slash("campaign gm", member=gm)
    await gm.slash("campaign settings", labels="as printed")
    await ann.slash("spy quick", archetype="gambler", name="Ace")
    await bob.slash("spy quick", archetype="driver", name="Wheels")
    await cy.slash("spy quick", archetype="gambler", name="Deuce")
    await dee.slash("spy quick", archetype="driver", name="Clutch")
    await recorder.add_command_modal(eve, "spy create")
    await eve.submit(
        await eve.slash("spy create"),
        name="Vesper",
        skills="Rifles (Master), Fencing (Competitive), Lying (Deceptive)",
        dossier="Owes the house.",
    )
    recorder.add_modals(eve, await eve.slash("sheet"), "spy.edit", "spy.enhance", "spy.pick")

    dice.queue_faces(4, 6, 3)
    roll = await bob.slash("spy roll", difficulty=10, traits="Reflexes, Driving")
    recorder.add_choice("spy_roll", bob, roll, "spy.propose", effect="The tail hits a fruit cart.")
    recorder.add_choice("spy_roll", gm, roll, "spy.overrule", difficulty="20")
    recorder.add_modals(bob, roll, "spy.propose")
    recorder.add_modals(gm, roll, "spy.overrule")

    dice.queue_faces(4, 6, 3)
    roll = await dee.slash("spy roll", difficulty=10, traits="Reflexes, Driving")
    proposal = await dee.submit(await dee.click(roll, "Propose"), effect="They follow a bread van.")
    recorder.add_choice("spy_roll", gm, proposal, "spy.approve", "spy.return")

    dice.queue_faces(1, 3)
    roll = await eve.slash("spy roll", difficulty=10, traits="Rifles")
    recorder.add_choice("spy_roll", eve, roll, "spy.reroll", "spy.keep")

    dice.queue_faces(2)
    hidden_die = await ann.slash(
        "spy roll", difficulty=15, traits="Nerve, Cards", enhancement="Deceptive"
    )
    bluff = await ann.click(hidden_die, "Claim 5")
    recorder.add_choice("spy_bluff", gm, bluff, "spy.call", "spy.stand")
    recorder.add_choice("spy_cup", gm, bluff, "spy.call")

    hidden_die = await cy.slash("spy roll", traits="Cards", enhancement="Deceptive")
    recorder.add_choice("spy_bluff", cy, hidden_die, "Claim 3")

    rival = {"npc": "Rival", "traits": "Cars (Competitive)", "enhancement": "Competitive"}
    await gm.slash("spy roll", **rival, opponent="Goon")
    prompt = await gm.slash("spy roll", **rival)
    recorder.add_choice("spy_roll_draft", gm, prompt, "spy.opponent.none")
    recorder.add_choice("spy_roll_draft", gm, prompt, "spy.opponent.name", opponent="Sentry")
    recorder.add_modals(gm, prompt, "spy.opponent.name")

    await gm.slash("spy quick", archetype="driver", name="Spare")
    recorder.add_undo_button(gm, await gm.slash("spy retire"))
