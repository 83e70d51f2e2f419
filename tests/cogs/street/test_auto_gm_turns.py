"""The automatic GM responds inside a player's action, and only while it is running."""

import pytest

from rules.street.areas import Area
from rules.street.auto_gm.documents import Dilemma, Person, Story
from rules.street.bad_guys import Fate
from rules.street.heroes import Hero
from rules.street.injuries import Injuries, InjuryColumn
from rules.street.roll_documents import Roll, RollRequest
from rules.types import replace
from tests.cogs.primary_walk import list_primary_labels
from tests.cogs.street.auto_gm_helpers import get_scheme_clock, list_encounters, start_fight
from tests.cogs.street.helpers import HIT, MISS, MIXED, build_gimmick, lay_low
from tests.e2e.story_play import StoryPlayers
from tests.helpers import load_stored_state, load_undoable_documents

pytestmark = pytest.mark.auto_gm

STOP_COMMANDS = [("campaign gm", {}), ("campaign settings", {"auto_gm": "off"})]


async def list_requests(street):
    return (await load_stored_state(street.table)).list_all(RollRequest)


async def roll_to_completion(street, area):
    """Roll a hit in `area`, and answer its prompts with the primary button."""
    await StoryPlayers(street.table, street.ann).play_until(
        await street.roll(area, HIT), lambda _, state: not state.list_all(Roll)[0].prompt
    )


async def test_a_miss_brings_a_beating_roll_that_must_be_answered(street):
    await start_fight(street)
    card = await street.roll("violence", MISS)
    assert [request.area for request in await list_requests(street)] == [Area.BEATING]
    assert list_primary_labels(card) == ["Take a beating"]
    error = await street.ann.slash("roll flee", dice=HIT)
    assert error.ephemeral
    assert "Eddie has moved first" in error.text
    street.table.dice.queue_faces(6, 6)
    assert "takes a beating" in (await street.ann.click(error, "Take a beating")).text
    assert not await list_requests(street)


async def test_one_undo_reverts_a_miss_and_the_counterattack(street):
    await start_fight(street)
    before = await load_undoable_documents(street.table)
    await street.roll("violence", MISS)
    assert await list_requests(street)
    await street.ann.slash("undo")
    assert await load_undoable_documents(street.table) == before


async def test_one_undo_reverts_a_win_and_the_conclusion_of_its_scene(street):
    await start_fight(street, rating=1)
    prompt = await street.roll("violence", HIT)
    before = await load_undoable_documents(street.table)
    card = await street.ann.click(prompt, "Hit hard")
    assert not await list_encounters(street)
    await street.ann.click(card, "Undo")
    assert await load_undoable_documents(street.table) == before


async def test_the_gm_picks_the_price_without_the_upper_hand(street):
    await start_fight(street)
    await street.roll("violence", MISS)
    card = await street.roll("beating", MIXED, modifier=1)
    assert "the GM picks the price" in card.text
    state = await load_stored_state(street.table)
    assert [roll.prompt for roll in state.list_all(Roll)] == [None]


async def test_the_player_picks_the_price_with_the_upper_hand(street):
    await start_fight(street)
    assert "Nightjar chooses" in (await street.roll("violence", MIXED)).text


async def test_talking_wears_a_foe_down_to_the_injury_limit(street):
    await start_fight(street, rating=3)
    await roll_to_completion(street, Area.TELL)
    assert (await street.get_bad_guy()).is_at_large
    assert [encounter.sway for encounter in await list_encounters(street)] == [2]
    for request in await list_requests(street):
        await roll_to_completion(street, request.area)
    await roll_to_completion(street, Area.TELL)
    assert (await street.get_bad_guy()).fate in (Fate.SCARED_STRAIGHT, Fate.TURNED)
    assert not await list_encounters(street)


@pytest.mark.parametrize(
    ("drawback", "is_indoors", "is_applied"),
    [("large", False, True), ("large", True, False), ("immobile", False, False)],
)
async def test_the_gm_rules_on_a_cumbersome_gimmick(street, drawback, is_indoors, is_applied):
    gimmick = build_gimmick("crane", "violence", rating=2, drawback=drawback)
    await street.update_hero(gimmicks=(gimmick,))
    await start_fight(street, is_indoors=is_indoors)
    assert ("+2 crane" in (await street.roll("violence", MIXED)).text) is is_applied


async def test_an_immobile_gimmick_applies_outside_of_a_fight(street):
    gimmick = build_gimmick("crime lab", "figure", rating=2, drawback="immobile")
    await street.update_hero(gimmicks=(gimmick,))
    assert "+2 crime lab" in (await street.roll("figure", MIXED)).text


@pytest.mark.parametrize(("command", "options"), STOP_COMMANDS)
async def test_the_gimmick_limit_applies_only_while_it_runs(street, command, options):
    gimmicks = tuple(build_gimmick(name, "normal", rating=3) for name in ("wig", "badge", "van"))
    await street.update_hero(gimmicks=gimmicks)
    assert "gimmick limit" in (await street.roll("normal", HIT)).text
    await street.gm.slash(command, **options)
    card = await street.roll("normal", HIT)
    assert "gimmick limit" not in card.text
    assert "+3 van" in card.text


@pytest.mark.parametrize(("command", "options"), STOP_COMMANDS)
async def test_nothing_acts_while_it_is_off_or_there_is_a_gm(street, command, options):
    await street.gm.slash(command, **options)
    await lay_low(street.ann, 1)
    assert (await street.ann.slash("patrol")).text.startswith("### Trouble")
    await street.roll("violence", MISS, modifier=-3)
    state = await load_stored_state(street.table)
    assert not state.get_singleton(Story).chapter
    assert not await list_encounters(street)
    assert not await list_requests(street)
    assert not state.list_all(Dilemma)


async def test_laying_low_offers_a_choice_once(street):
    await street.update_hero(civilians=("Hal, the editor",))
    card = await lay_low(street.ann, 1)
    assert list_primary_labels(card) == ["See Hal: more trust"]
    assert "Listen to the street: +1 next" in card.buttons
    assert (await street.bob.click(card, "See Hal")).ephemeral
    await street.ann.click(card, "See Hal")
    assert "settled" in (await street.ann.click(card, "Listen")).text
    state = await load_stored_state(street.table)
    assert [(person.name, person.trust) for person in state.list_all(Person)] == [("Hal", 1)]


async def test_downtime_advances_the_clock_but_never_fills_it(street):
    await start_fight(street, rating=1)
    await street.roll("violence", HIT, "Hit hard")
    await lay_low(street.ann, 6)
    clock = await get_scheme_clock(street)
    assert 0 < clock.progress < clock.size - 1
    for _ in range(2):
        await lay_low(street.ann, 52)
        assert (await get_scheme_clock(street)).progress == clock.size - 1
    assert not (await load_stored_state(street.table)).get_singleton(Story).ending


async def test_an_open_recovery_choice_is_offered_again_after_leaving_a_scene(street):
    await street.update_hero(injuries=Injuries(guns=1))
    await street.ann.slash("patrol")
    await street.ann.slash("scene join")
    assert "is in a bad way" in (await street.ann.slash("patrol")).text


@pytest.mark.parametrize("command", ["patrol", "sheet", "scene show", "scene leave"])
async def test_primary_buttons_lead_a_dying_hero_to_recovery(street, command):
    await start_fight(street)
    await street.update_hero(injuries=Injuries(guns=InjuryColumn.GUNS.size))
    players = StoryPlayers(street.table, street.ann)
    hero_id = (await street.get_hero()).id
    await players.play_until(
        await street.ann.slash(command),
        lambda _, state: not state.get(Hero, hero_id).injuries.penalty,
    )
    assert len(players.cards) <= 3


async def test_a_broken_hero_is_not_advised_to_rejoin_a_teammates_fight(street):
    await street.add_hero("Gumshoe", street.bob)
    await start_fight(street)
    await street.bob.slash("scene join")
    scene_state = (await street.get_hero()).scene_state
    await street.update_hero(scene_state=replace(scene_state, is_broken=True))
    card = await street.ann.slash("scene leave")
    card = await StoryPlayers(street.table, street.ann).press_primary(card)
    assert "Nightjar is out until the team ends this scene" in card.text


async def test_a_blocked_patrol_does_not_offer_to_end_a_scene_whose_foe_is_down(street):
    await street.gm.slash("campaign settings", auto_gm="off")
    await street.add_hero("Gumshoe", street.bob)
    await street.add_foe(rating=1, traits="mobbed up")
    await street.bob.slash("scene join")
    assert "End it and patrol" in (await street.bob.slash("patrol")).buttons
    await street.roll("violence", HIT, "Hit hard")
    assert (await street.bob.slash("patrol")).buttons == ["Show the scene"]
