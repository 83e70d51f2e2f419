"""Pending choices whose scene ends or whose bad guy leaves play."""

import pytest

from rules.street.bad_guys import BadGuy
from rules.street.injuries import Injuries
from rules.street.roll_documents import Roll
from rules.types import replace
from tests.cogs.street.helpers import HIT, MIXED
from tests.helpers import click_stale, load_undoable_documents

CLOSED_TEXT = "The open choice no longer applies"
CLOSING_COMMANDS = [
    ("scene end", {}),
    ("badguy defeat", {"name": "Eddie", "fate": "escaped"}),
    ("badguy defeat", {"name": "Eddie", "fate": "killed"}),
    ("badguy remove", {"name": "Eddie"}),
]


async def assert_nothing_is_pending(street):
    assert "Nothing is waiting" in (await street.ann.slash("pending")).text


@pytest.mark.parametrize(("command", "options"), CLOSING_COMMANDS)
async def test_a_ruling_closes_an_unanswered_hit(refereed, command, options):
    await refereed.add_foe()
    card = await refereed.roll("violence", HIT)
    assert CLOSED_TEXT in (await refereed.gm.slash(command, **options)).text
    before = await load_undoable_documents(refereed.table)
    error = await refereed.ann.click(card, "Hit hard")
    assert error.ephemeral
    assert "That choice was closed" in error.text
    assert await load_undoable_documents(refereed.table) == before
    await assert_nothing_is_pending(refereed)


@pytest.mark.parametrize(
    ("area", "dice", "option"),
    [("tell", HIT, "One use"), ("sneak", MIXED, "Blocked"), ("chase", MIXED, None)],
)
async def test_ending_the_scene_closes_other_prompts_about_the_foe(refereed, area, dice, option):
    await refereed.add_foe()
    await refereed.roll(area, dice, option)
    assert CLOSED_TEXT in (await refereed.gm.slash("scene end")).text
    await assert_nothing_is_pending(refereed)


async def test_a_reward_stays_open_but_cannot_defeat_an_escaped_foe(refereed):
    await refereed.add_foe()
    card = await refereed.roll("tell", HIT)
    assert CLOSED_TEXT not in (await refereed.gm.slash("scene end")).text
    await refereed.ann.click(card, "One use")
    assert len((await refereed.get_hero()).one_use_gimmicks) == 1
    await assert_nothing_is_pending(refereed)


async def test_a_beating_choice_stays_pending_after_the_scene_ends(refereed):
    await refereed.add_foe()
    card = await refereed.roll("beating", MIXED)
    assert CLOSED_TEXT not in (await refereed.gm.slash("scene end")).text
    await refereed.ann.click(card, "Grit teeth")
    assert (await refereed.get_hero()).injuries == Injuries(fists=1)


async def test_setting_a_fate_closes_the_choice_of_subdued_or_killed(refereed):
    await refereed.add_foe(rating=1, traits="mobbed up")
    await refereed.roll("violence", HIT, "Hit hard")
    assert (
        CLOSED_TEXT in (await refereed.gm.slash("badguy defeat", name="Eddie", fate="killed")).text
    )
    await assert_nothing_is_pending(refereed)


async def test_moving_the_foe_to_another_scene_closes_an_unanswered_hit(refereed):
    await refereed.add_foe()
    await refereed.roll("violence", HIT)
    other_channel_user = refereed.gm.in_channel(refereed.table.handle.create_text_channel("docks"))
    assert CLOSED_TEXT in (await other_channel_user.slash("scene add", badguy="Eddie")).text


@pytest.mark.parametrize(("command", "options"), CLOSING_COMMANDS)
async def test_a_ruling_withdraws_a_roll_request_against_the_foe(refereed, command, options):
    await refereed.add_foe()
    await refereed.gm.slash("gm call", area="beating", hero="Nightjar", target="Eddie")
    assert "need not roll" in (await refereed.gm.slash(command, **options)).text
    await assert_nothing_is_pending(refereed)


async def test_undoing_the_ruling_reopens_the_choice(refereed):
    await refereed.add_foe()
    card = await refereed.roll("violence", HIT)
    assert CLOSED_TEXT in (await refereed.gm.slash("scene end")).text
    await refereed.gm.slash("undo")
    victory_card = await click_stale(refereed.table, refereed.ann, card, "Hit hard")
    assert "Eddie is subdued" in victory_card.text
    assert CLOSED_TEXT not in victory_card.text


async def test_a_stored_hit_cannot_injure_a_foe_outside_its_scene(refereed):
    await refereed.add_foe()
    card = await refereed.roll("violence", HIT)

    def remove_foe_from_scene(state):
        assert state.list_by_tag(Roll, "waiting")
        state.put(replace(state.get_by_name(BadGuy, "Eddie"), scene=None, found=False))

    await refereed.update_state(remove_foe_from_scene)
    await refereed.ann.click(card, "Hit hard")
    assert (await refereed.get_bad_guy()).is_at_large
    assert (await refereed.get_hero()).xp == 0
