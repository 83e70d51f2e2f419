"""The story keeps its secrets, treats users' text as text, and survives export and erasure."""

import pytest

from rules.street.auto_gm import staging
from rules.street.auto_gm.documents import Case, Encounter, Person, SceneType, Story
from rules.street.bad_guys import BadGuy
from rules.street.heroes import Hero, Obsession
from rules.street.injuries import Injuries
from rules.types import replace
from tests.cogs.street.auto_gm_helpers import start_side_scene
from tests.cogs.street.helpers import build_gimmick, lay_low
from tests.cogs.test_privacy import erase
from tests.database import dump_tables
from tests.e2e.story_play import StoryPlayers, get_state
from tests.exports import import_file, read_attachment
from tests.helpers import list_mentioned_ids, load_stored_state

pytestmark = pytest.mark.auto_gm

PERSONAL_TYPES = (SceneType.CIVILIAN, SceneType.HOSTAGE, SceneType.DAY_JOB)


def is_between_scenes(_card, state):
    return not state.list_all(Encounter)


def is_inside_case(_card, state):
    case = state.find(Case, Case.ID)
    scene_types = [encounter.scene_type for encounter in state.list_all(Encounter)]
    return case and case.progress and scene_types == [SceneType.CASE]


async def play_side_scene(street, user, scene_type, leader_name="Nightjar"):
    """Play a scene of `scene_type` as `user` with an unhurt leader, and return its cards."""
    await street.update_hero(leader_name, injuries=Injuries())
    await start_side_scene(street, scene_type, leader_name)
    players, card = StoryPlayers(street.table, user), await user.slash("patrol")
    await players.play_until(card, is_between_scenes)
    return [card, *players.cards]


async def test_members_see_no_gm_buttons_and_no_unrevealed_name(guild):
    await guild.ann.slash("hero quick", archetype="brawler")
    players = StoryPlayers(guild, guild.ann)
    card = await players.play_until(await guild.ann.slash("patrol"), is_inside_case)
    story = (await get_state(guild)).get_singleton(Story)
    assert story.reveal_count == 0
    commands = "journal", "recap", "badguy list", "scene show", "city show", "city who"
    cards = [card, *players.cards, *[await guild.ann.slash(command) for command in commands]]
    foes = (await get_state(guild)).list_all(BadGuy)
    cards += [await guild.ann.slash("badguy show", name=foe.name) for foe in foes]
    city_card = await guild.ann.slash("city show")
    cards.append(await guild.ann.select(city_card, city_card.option_labels[0]))
    for card in cards:
        assert "Hold it" not in card.text
        assert not {"GM notes", "Edit"} & {*card.buttons}, card
        for secret in (story.kingpin_name, story.lieutenant_name, story.scheme_name):
            assert secret not in card.text
    assert not (await guild.ann.slash("campaign export")).message.attachments


async def test_an_import_continues_in_the_middle_of_a_case_scene(guild):
    await guild.ann.slash("hero quick", archetype="brawler", name="Solo")
    players = StoryPlayers(guild, guild.ann)
    await players.play_until(await guild.ann.slash("patrol"), is_inside_case)
    original = await load_stored_state(guild)
    _, content = await read_attachment(await guild.gm.slash("campaign export"))
    assert "now plays" in (await import_file(guild, content, name="Copy")).text
    await guild.ann.slash("hero switch", hero="Solo")
    copy = await load_stored_state(guild, "Copy")
    for document_type in (Case, Encounter, Person):
        assert copy.list_all(document_type) == original.list_all(document_type)
    story = replace(copy.get_singleton(Story), is_unrestricted=True)  # An import restricts secrets.
    assert story == original.get_singleton(Story)
    card = await guild.ann.slash("patrol")
    assert original.list_all(Encounter)[0].situation.stake in card.text
    await players.play_until(card, lambda _, state: state.get_singleton(Story).closed_case_count)


@pytest.mark.parametrize("last_type", PERSONAL_TYPES)
async def test_erasure_removes_a_private_life_and_play_continues(street, last_type):
    guild = street.table
    await street.update_hero(
        civilians=("Zebulon, the editor",), day_to_day="Tunes harpsichords.", author=street.ann.id
    )
    await street.add_hero("Gumshoe", street.bob, gimmicks=(build_gimmick("bat", "violence"),))
    await street.ann.click(await lay_low(street.ann, 1), "See Zebulon")
    for scene_type in PERSONAL_TYPES:  # A teammate's actions are not erased with their author.
        await play_side_scene(street, street.bob, scene_type, "Gumshoe")
    await street.update_hero("Gumshoe", injuries=Injuries())
    await start_side_scene(street, last_type, "Gumshoe")
    private_texts = "zebulon", "harpsichords", "nightjar"
    tables = str(await dump_tables(guild.url)).lower()
    assert all(text in tables for text in private_texts)

    await erase(street.ann)
    tables = str(await dump_tables(guild.url)).lower()
    assert [tables[i - 150 : i + 50] for t in private_texts if (i := tables.find(t)) >= 0] == []
    scene_count = (await get_state(guild)).get_singleton(Story).scene_count
    await StoryPlayers(guild, street.bob).play_until(
        await street.bob.slash("patrol"),
        lambda _, state: state.get_singleton(Story).scene_count >= scene_count + 2,
    )


async def test_markup_in_a_sheet_stays_text(street, monkeypatch):
    monkeypatch.setattr(staging, "OBSESSION_CHANCE", 1)
    hero_name, civilian, weapon, obsession, job = (
        f"__{word}__ {{foe}} @everyone" for word in ("Mask", "Hal", "bat", "rats", "Cook")
    )
    await street.update_hero(
        civilians=(civilian,),
        gimmicks=(build_gimmick(weapon, "violence", id="bat", rating=3, weapon=True),),
        obsessions=(Obsession(name=obsession),),
        day_to_day=job,
    )
    cards = [await lay_low(street.ann, 1)]
    for scene_type in PERSONAL_TYPES:
        cards += await play_side_scene(street, street.ann, scene_type)
    await street.update_hero(injuries=Injuries())
    await street.update_state(
        lambda state: state.put(replace(state.get_by_name(Hero, "Nightjar"), name=hero_name))
    )
    players = StoryPlayers(street.table, street.ann)
    await players.play_until(await street.ann.slash("patrol"), lambda *_: len(players.cards) > 30)
    assert list_mentioned_ids(street.table) == []
    cards += players.cards
    text = "".join(card.text for card in cards).replace("\u200b", "")
    for user_text in (hero_name, civilian, weapon, obsession, job):
        assert user_text in text
    assert not [card for card in cards if "__" in card.markdown]
