"""The primary button alone plays a chapter of the automatic GM's story to its epilogue."""

import pytest

from rules.street.areas import Area
from rules.street.auto_gm.documents import Encounter, SceneType, Story
from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import Hero
from rules.street.roll_documents import RollRequest
from tests.e2e.story_play import StoryPlayers, get_state

pytestmark = pytest.mark.auto_gm

PERSONAL_TYPES = (SceneType.CIVILIAN, SceneType.HOSTAGE, SceneType.DAY_JOB, SceneType.HOME_RAID)


async def play_chapter(players, card, observe_state=lambda state: None):
    """Play from `card` to the epilogue, with a restart in the middle of the sixth scene."""

    def is_restart_due(_card, state):
        observe_state(state)
        return state.get_singleton(Story).scene_count >= 5 and state.list_all(Encounter)

    def is_epilogue(card, state):
        observe_state(state)
        return card.text.startswith("### Epilogue")

    card = await players.play_until(card, is_restart_due)
    await players.guild.restart()
    card = await players.play_until(card, is_epilogue)
    story = (await get_state(players.guild)).get_singleton(Story)
    assert story.ending
    assert story.is_epilogue_told
    assert not [card for card in players.cards if "{" in card.text]
    return card


@pytest.mark.parametrize("archetype", ARCHETYPES)
async def test_each_archetype_reaches_the_epilogue(guild, archetype):
    guild.dice.random.seed(archetype)
    await guild.ann.slash("hero quick", archetype=archetype, name="Solo")
    epilogue = await play_chapter(StoryPlayers(guild, guild.ann), await guild.ann.slash("patrol"))
    assert "Solo" in epilogue.text


async def test_play_continues_into_the_chapter_of_a_successor(guild):
    await guild.ann.slash("hero quick", archetype="brawler")
    players = StoryPlayers(guild, guild.ann)
    card = await players.play_to_epilogue(await guild.ann.slash("patrol"))
    first = (await get_state(guild)).get_singleton(Story)
    card = await players.play_until(card, lambda _, state: state.list_all(Encounter))
    second = (await get_state(guild)).get_singleton(Story)
    assert (second.chapter, second.ending, second.reveal_count) == (2, None, 0)
    assert second.scheme_name != first.scheme_name
    assert second.kingpin_name != first.kingpin_name
    await play_chapter(players, card)


@pytest.mark.parametrize("seed", [1, 2])
async def test_every_player_of_a_team_has_a_personal_scene_and_is_attacked(guild, seed):
    guild.dice.random.seed(seed)
    users = guild.ann, guild.bob, guild.add_user("Cat")
    for user, archetype in zip(users, ("Brawler", "Detective", "Preacher"), strict=True):
        card = await user.click(await user.slash("patrol"), archetype)
        assert "At stake" in card.text
    focus_ids, attacked_ids = set(), set()

    def observe_state(state):
        encounters, requests = state.list_all(Encounter), state.list_all(RollRequest)
        focus_ids.update(e.hero_id for e in encounters if e.scene_type in PERSONAL_TYPES)
        attacked_ids.update(request.id for request in requests if request.area is Area.BEATING)

    epilogue = await play_chapter(StoryPlayers(guild, *users), card, observe_state)
    heroes = (await get_state(guild)).list_all(Hero)
    assert len(heroes) == len(users)
    assert focus_ids == attacked_ids == {hero.id for hero in heroes}
    assert all(hero.name in epilogue.text for hero in heroes)
