from rules.spy.sheet import Agent
from tests.cogs.modal_fields import get_select_options
from tests.helpers import load_stored_state, load_undoable_documents


async def test_a_newcomer_gets_an_agent_and_rolls_without_typing(gm_guild):
    bob = gm_guild.bob
    offer = await bob.slash("sheet")
    assert offer.ephemeral
    modal = await bob.click(await bob.click(offer, "Driver"), "Roll vs 15")
    gm_guild.dice.queue_faces(6, 3)
    card = await bob.submit(
        modal,
        traits=[get_select_options(modal, "traits")[name] for name in ("Reflexes", "Driving")],
        rival=[get_select_options(modal, "rival")["Vesper"]],
    )
    assert "against 15\n6 Reflexes\n3 Driving" in card.text
    assert "+5 on Vesper's next roll" in card.text


async def test_a_newcomers_second_input_is_a_roll(gm_guild):
    offer = await gm_guild.bob.slash("spy roll", difficulty=15)
    assert "Driver: Reflexes, Driving, Sports Cars" in offer.text
    assert not offer.option_labels
    gm_guild.dice.queue_faces(1, 2, 3, 4)
    card = await gm_guild.bob.click(offer, "Driver")
    assert "against 15\n1 luck\n2 Reflexes\n3 Driving\n4 Sports Cars" in card.text
    assert "You play Rosa Marchetti already" in (await gm_guild.bob.click(offer, "Hacker")).text


async def test_a_roll_with_no_traits_asks_for_them(gm_guild):
    modal = await gm_guild.ann.slash("spy roll", difficulty=12)
    gm_guild.dice.queue_faces(1, 2)
    card = await gm_guild.ann.submit(modal, traits=[get_select_options(modal, "traits")["Looks"]])
    assert "against 12\n1 luck\n2 Looks" in card.text


async def test_next_roll_prefills_the_traits_and_leaves_the_first_roll_undoable(gm_guild, roll):
    first = await roll("Looks, Rifles", 1, 1, 1)
    assert "Vesper's roll" in (await gm_guild.bob.click(first, "Next roll")).text
    gm_guild.dice.queue_faces(2, 3, 4)
    second = await gm_guild.ann.submit(
        await gm_guild.ann.click(first, "Next roll"), difficulty=["15"]
    )
    assert "against 15\n2 luck\n3 Looks\n4 Rifles" in second.text
    assert "Undone" in (await gm_guild.gm.click(first, "Undo")).text


async def test_the_gm_rolls_the_opposition_without_typing(gm_guild, roll):
    gm = gm_guild.gm
    gm_guild.dice.queue_faces(1, 2, 3, 6, 6, 6)
    stranger = await gm.select(await gm.slash("spy roll"), "3 dice")
    assert "= 6 · Failure" in stranger.text
    assert "= 18 · Success" in (await gm.click(stranger, "Next roll")).text
    chase = await roll("Driving", 1, opponent="The Colonel")
    assert "Only the GM" in (await gm_guild.ann.select(chase, "4 dice")).text
    assert "The Colonel rolls against 15" in (await gm.select(chase, "4 dice")).text
    assert "spent or lifted" in (await gm.select(chase, "4 dice")).text


async def test_a_bluff_from_the_roll_modal_is_ephemeral(gm_guild):
    modal = await gm_guild.ann.click(await gm_guild.ann.slash("sheet"), "Roll vs 5")
    traits = [get_select_options(modal, "traits")["Cards"]]
    private_card = await gm_guild.ann.submit(modal, traits=traits, enhancement=["Deceptive"])
    assert private_card.ephemeral
    assert "Under the cup" in private_card.text


async def test_a_stale_roll_modal_rejects_a_removed_trait(gm_guild):
    modal = await gm_guild.ann.click(await gm_guild.ann.slash("sheet"), "Roll vs 5")
    await gm_guild.gm.submit(await gm_guild.gm.slash("spy edit", agent="Vesper"), talents="Looks")
    error = await gm_guild.ann.submit(
        modal, traits=[get_select_options(modal, "traits")["Dexterity"]]
    )
    assert "no longer on Vesper's sheet" in error.text


async def test_an_agent_with_no_traits_rolls_on_luck(gm_guild):
    sheet = await gm_guild.bob.submit(await gm_guild.bob.slash("spy create"), name="Nobody")
    gm_guild.dice.queue_faces(5)
    assert "5 makes exactly 5" in (await gm_guild.bob.click(sheet, "Roll vs 5")).text


async def test_a_custom_enhancement_persists_across_edits_and_shows_on_rolls(gm_guild, roll):
    ann, before = gm_guild.ann, await load_undoable_documents(gm_guild)
    modal = await ann.select(await ann.slash("sheet"), "Rifles")
    sheet = await ann.submit(modal, enhancements=["Lucky"], custom="Silent: never heard")
    sheet = await ann.submit(await ann.click(sheet, "Edit"), talents="Looks, Nerve")
    assert "Rifles · *Lucky*\n-# Silent: never heard" in sheet.text
    assert "Added: Nerve.\nDropped: Dexterity." in (await ann.slash("journal")).text
    assert "Rifles: Silent: never heard" in (await roll("Rifles", 1, 1)).text
    for _ in range(3):
        await gm_guild.gm.slash("undo")
    assert await load_undoable_documents(gm_guild) == before


async def test_a_rejected_modal_returns_the_submitted_text(gm_guild):
    modal = await gm_guild.bob.slash("spy create")
    error = await gm_guild.bob.submit(modal, name="VESPER", skills="Safecracking")
    assert "is taken" in error.text
    assert "Safecracking" in error.text


async def test_another_players_sheet_is_read_only(gm_guild):
    sheet = await gm_guild.bob.slash("sheet", character="Vesper")
    assert "Aim · *Master*" in sheet.text
    for error in (
        await gm_guild.bob.click(sheet, "Edit"),
        await gm_guild.bob.click(sheet, "Roll vs 10"),
        await gm_guild.bob.select(sheet, "Aim"),
        await gm_guild.bob.slash("spy retire", agent="Vesper"),
    ):
        assert "someone else's" in error.text


async def test_switching_retiring_and_listing(gm_guild):
    ann = gm_guild.ann
    for _ in range(2):
        await ann.slash("spy quick", archetype="hacker")
    assert "Wendell Okafor 2" in (await ann.slash("sheet")).text
    await ann.slash("spy switch", agent="vesper")
    assert "Vesper retires" in (await ann.slash("spy retire")).text
    assert "is retired" in (await ann.slash("spy roll", agent="Vesper")).text
    assert (await ann.slash("spy list")).option_labels == [
        "Wendell Okafor",
        "Wendell Okafor 2",
        "Vesper",
    ]


async def test_traits_are_suggested_from_the_sheet_that_will_roll(gm_guild):
    assert await gm_guild.ann.autocomplete("spy roll", "traits", "looks, rif") == ["Looks, Rifles"]
    assert await gm_guild.gm.autocomplete("spy roll", "traits", "ju", agent="Vesper") == ["Judo"]
    assert await gm_guild.gm.autocomplete("spy roll", "traits", "ju") == []


async def test_the_largest_sheet_paginates_and_round_trips_through_the_edit_modal(gm_guild):
    ann, enhancements = gm_guild.ann, "Master, Efficient, Lucky, Competitive, Deceptive"
    trait_names = [f"{'*' * 58}{n:02}" for n in range(25)]
    skills = ", ".join(f"{name} ({enhancements})" for name in trait_names)
    sheet = await ann.submit(await ann.slash("spy edit"), talents="", skills=skills, specialties="")
    for name in trait_names:
        sheet = await ann.submit(await ann.select(sheet, name), custom="_" * 200)
    reordered = ", ".join(f"{name} ({enhancements})" for name in reversed(trait_names))
    sheet = await ann.submit(await ann.click(sheet, "Edit"), skills=reordered)
    sheet = await ann.submit(await ann.click(sheet, "Edit"), dossier="*" * 1000)
    agent = (await load_stored_state(gm_guild)).list_all(Agent)[0]
    assert [len(trait.custom) for trait in agent.traits] == [200] * 25
    assert len(get_select_options(await ann.click(sheet, "Roll vs 10"), "traits")) == 25
    text = sheet.text
    while "More ›" in sheet.buttons:
        text += (sheet := await ann.click(sheet, "More")).text
    assert text.count("_" * 200) == 25


async def test_help_opens_on_this_game(gm_guild):
    card = await gm_guild.ann.slash("help")
    assert "dramatic success" in card.text
    assert "more than fits" not in card.text


async def test_the_standard_difficulties_are_suggested(gm_guild):
    assert await gm_guild.ann.autocomplete("spy roll", "difficulty") == ["5", "10", "15"]


async def test_a_gm_with_no_agent_is_asked_which_one(gm_guild):
    for command in ("spy edit", "spy retire"):
        assert "with the agent option" in (await gm_guild.gm.slash(command)).text
        assert "You have no agent yet" in (await gm_guild.bob.slash(command)).text
