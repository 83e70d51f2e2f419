"""Acting in another channel while the hero is in a fight."""

import pytest

from tests.cogs.street.helpers import HIT, MISS, build_gimmick
from tests.helpers import load_undoable_documents, open_thread


@pytest.fixture
async def thread(refereed):
    """A thread in which Nightjar has lost the upper hand against Eddie."""
    thread = await open_thread(refereed.table, refereed.table.channel)
    await refereed.gm.in_channel(thread).slash(
        "badguy add", name="Eddie", rating=2, traits="none", here=True
    )
    await refereed.ann.in_channel(thread).slash("roll tell", dice=MISS)
    return thread


async def test_roll_in_the_parent_channel_prompts_and_cannot_leave_the_fight(refereed, thread):
    before = await load_undoable_documents(refereed.table)
    prompt = await refereed.ann.slash("roll violence", dice=HIT)
    assert prompt.ephemeral
    assert "still facing Eddie" in prompt.text
    assert f"<#{thread.id}>" in prompt.markdown
    assert "Leave and roll here" not in prompt.buttons
    assert await load_undoable_documents(refereed.table) == before
    card = await refereed.ann.click(prompt, "Roll in that scene")
    assert "does violence to Eddie" in card.text
    assert "gets away" not in card.text


@pytest.mark.usefixtures("thread")
async def test_a_second_prompt_keeps_the_chosen_scene(refereed):
    await refereed.update_hero(gimmicks=(build_gimmick("hot rod", "violence", drawback="large"),))
    prompt = await refereed.ann.slash("roll violence", dice=HIT)
    prompt = await refereed.ann.click(prompt, "Roll in that scene")
    assert "does violence to Eddie" in (await refereed.ann.click(prompt, "With it")).text


@pytest.mark.usefixtures("thread")
async def test_a_winning_roll_made_from_another_channel_can_be_adjusted(refereed):
    prompt = await refereed.ann.slash("roll violence", dice=HIT)
    card = await refereed.ann.click(prompt, "Roll in that scene")
    defeat_card = await refereed.ann.click(card, "Hit hard")
    card = await refereed.gm.submit(await refereed.gm.click(defeat_card, "Adjust"), modifier="-9")
    assert "does violence to Eddie" in card.text
    assert "gets away" not in card.text


async def test_escaped_hero_confirms_leaving(refereed, thread):
    await refereed.ann.in_channel(thread).slash("roll flee", dice=HIT)
    prompt = await refereed.ann.slash("roll normal", dice=HIT)
    assert prompt.ephemeral
    card = await refereed.ann.click(prompt, "Leave and roll here")
    assert "acts normal" in card.text
    assert "Eddie gets away" in card.text


@pytest.mark.usefixtures("thread")
@pytest.mark.parametrize("command", ["patrol", "scene join"])
async def test_other_commands_cannot_leave_the_fight(refereed, command):
    before = await load_undoable_documents(refereed.table)
    error = await refereed.ann.slash(command)
    assert "still facing Eddie" in error.text
    assert await load_undoable_documents(refereed.table) == before
    scene = await refereed.ann.click(error, "Show the scene")
    assert "Eddie gets away" in (await refereed.gm.click(scene, "End scene")).text


@pytest.mark.usefixtures("thread")
async def test_odds_in_another_channel_describe_the_fight(refereed):
    odds = await refereed.ann.slash("odds")
    assert "odds against Eddie" in odds.text
    assert "Locked out" in odds.text


async def test_scene_without_foes_is_left_without_a_prompt(street):
    await street.roll("normal", HIT)
    other_channel_user = street.ann.in_channel(street.table.handle.create_text_channel("docks"))
    assert not (await other_channel_user.slash("roll normal", dice=HIT)).ephemeral
