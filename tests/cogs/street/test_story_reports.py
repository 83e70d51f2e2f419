"""The automatic GM's story in /recap and /badguy list, and its secrets on public cards."""

import pytest

from rules.street.auto_gm import cases, epilogue, scheme
from rules.street.auto_gm.documents import Story
from rules.street.bad_guys import Fate
from rules.types import replace
from tests.cogs.street.test_story import get_primary_label, list_secrets, start_chapter
from tests.helpers import get_alt_text, load_stored_state

pytestmark = pytest.mark.auto_gm


@pytest.mark.parametrize("reveal_count", range(5))
async def test_ladder_shows_the_case_the_clock_and_only_revealed_facts(street, reveal_count):
    story, case = await start_chapter(street, reveal_count=reveal_count)
    card, secrets = await street.gm.slash("badguy list"), list_secrets(story)
    assert "Next rung: close the case" in card.text
    for text in (card.text, get_alt_text(card)):
        assert f"Case: {case.name}" in text
        assert "The Kingpin's scheme" in text
        assert [secret for secret in secrets if secret in text] == secrets[:reveal_count]


async def test_ladder_keeps_its_next_rung_with_a_gm_and_omits_the_story_when_off(refereed):
    story, case = await start_chapter(refereed)
    card = await refereed.gm.slash("badguy list")
    assert case.name in card.text
    assert "close the case" not in card.text
    assert story.kingpin_name not in card.text
    await refereed.gm.slash("campaign settings", auto_gm="off")
    assert case.name not in (await refereed.gm.slash("badguy list")).text


async def test_recap_tells_a_closed_case_a_reveal_and_a_lost_chapter(street):
    _, case = await start_chapter(street)

    def close_case(state):
        culprit = state.put(replace(cases.ensure_culprit(state, case), fate=Fate.SUBDUED))
        cases.close_case(state, replace(case, culprit_id=culprit.id))
        return culprit

    def lose_chapter(state):
        scheme.advance_scheme(state, 20, "test", can_fill=True)
        scheme.check_ending(state)

    culprit = await street.update_state(close_case)
    card = await street.ann.slash("recap")
    assert culprit.name in card.text.splitlines()[0]
    assert "Mob Front Exposed" in card.text
    await street.update_state(lose_chapter)
    assert (await street.ann.slash("recap")).text.startswith("### Kingpin Takes the City")
    await street.update_state(epilogue.tell_epilogue)
    assert (await street.ann.slash("recap")).text.startswith("### Under New Management")


async def test_recap_tells_a_scene_and_its_lost_stake(street):
    await start_chapter(street, scene_count=2)
    await street.ann.slash("patrol")
    assert "Nightjar on the Trail" in (await street.ann.slash("recap")).text
    await street.ann.slash("scene end")
    assert "Something was riding on Nightjar" in (await street.ann.slash("recap")).text


async def test_no_unrevealed_name_reaches_a_member(guild):
    ann = guild.ann
    await ann.slash("hero quick", archetype="brawler")
    card, checked_counts = await ann.slash("patrol"), set()
    for _ in range(200):
        story = (await load_stored_state(guild)).get_singleton(Story)
        if story.reveal_count == scheme.REVEAL_LIMIT:
            break
        texts = [str(card.components)]
        if story.reveal_count not in checked_counts:
            checked_counts.add(story.reveal_count)
            commands = ("story", "recap", "badguy list", "journal")
            texts += [str((await ann.slash(command)).components) for command in commands]
            texts += await ann.autocomplete("badguy show", "name")
            texts += [(await ann.slash("oracle", question="Is it him?")).text for _ in range(8)]
        for secret in list_secrets(story)[story.reveal_count :]:
            assert secret not in "\n".join(texts)
        card = await ann.click(card, get_primary_label(card))
    assert checked_counts >= {0, 1}
