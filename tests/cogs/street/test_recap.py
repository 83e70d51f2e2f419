"""/recap, the wanted board and the hero card."""

import pytest

from bot.images.models import Story
from bot.services.street import recap
from bot.views.street.headlines import TEMPLATES
from rules.street import archive, heat, ladder
from rules.street.bad_guys import KINGPIN, BadGuy, Fate
from rules.street.city.npcs import CityNpc
from rules.street.event_types import StreetEventType
from rules.street.traits import Trait
from rules.types import replace
from tests.cogs.street.helpers import build_gimmick
from tests.helpers import get_alt_text


async def read_png(response):
    (attachment,) = response.message.attachments
    return await attachment.read()


async def add_ladder_foe(street, rung, name="Eddie", **fields):
    def add_foe(state):
        foe = replace(ladder.generate_bad_guy(state, ladder.RUNGS[rung]), name=name, **fields)
        archive.add_bad_guy(state, foe)

    await street.update_state(add_foe)


async def update_foe(street, **fields):
    await street.update_state(
        lambda state: state.put(replace(state.get_by_name(BadGuy, "Eddie"), **fields))
    )


async def test_new_campaign_uses_the_fallback_story(guild):
    card = await guild.ann.slash("recap")
    assert not card.ephemeral
    assert "All Quiet" in card.text
    assert "All Quiet" in get_alt_text(card)
    assert (await read_png(card)).startswith(b"\x89PNG")


async def test_defeat_is_the_lead_story_and_the_recap_is_deterministic(street):
    await street.add_foe(rating=1)
    await street.roll("violence", "4 3", "Trade 1")
    card, second_card = await street.bob.slash("recap"), await street.ann.slash("recap")
    lead = " ".join(card.text.splitlines()[:2])
    assert "Eddie" in lead
    assert "Nightjar" in lead
    assert "1 bad guy defeated" in card.text
    assert (card.text, await read_png(card)) == (second_card.text, await read_png(second_card))


async def test_undone_actions_are_omitted(street):
    before = await street.ann.slash("recap")
    await street.ann.slash("laylow", weeks=1)
    await street.ann.slash("gm heat", to=20)
    assert "Nightjar Unmasked!" in (await street.ann.slash("recap")).text
    await street.ann.slash("undo")
    await street.ann.slash("undo")
    after = await street.ann.slash("recap")
    assert (after.text, await read_png(after)) == (before.text, await read_png(before))


async def test_events_reverted_by_an_adjustment_are_omitted(street):
    await street.add_foe(rating=1)
    defeat_card = await street.roll("violence", "4 3", "Trade 1")
    await street.ann.submit(await street.ann.click(defeat_card, "Adjust"), modifier="-5")
    assert (await street.get_bad_guy()).is_at_large
    card = await street.ann.slash("recap")
    assert "Who Is Eddie?" in card.text or "The Name Is Eddie" in card.text
    assert "Nightjar 1 · Simmering" in card.text
    assert "peak" not in card.text


async def test_gm_recap_omits_secrets(refereed):
    before = await refereed.gm.slash("recap")
    await add_ladder_foe(refereed, "t0f1")
    await refereed.update_state(
        lambda state: state.record_event(
            "Shh.",
            state.get_by_name(BadGuy, "Eddie"),
            event_type=StreetEventType.NAMED,
            is_secret=True,
        )
    )
    await refereed.gm.slash("city cast", name="The Pallbearer", role="villain")
    after = await refereed.gm.slash("recap")
    assert (after.text, await read_png(after)) == (before.text, await read_png(before))


async def test_revealed_npc_gets_a_story(street):
    await street.gm.slash("city cast", name="The Combine", role="organization")

    def reveal_npc(state):
        npc = state.put(replace(state.get_by_name(CityNpc, "The Combine"), is_known=True))
        state.record_event(
            "It is The Combine, organization.", npc, event_type=StreetEventType.MAJOR
        )

    await street.update_state(reveal_npc)
    assert "The Combine" in (await street.ann.slash("recap")).text.splitlines()[0]


async def test_heat_series_are_sorted_by_descending_heat(refereed):
    for hero, to in (("Nightjar", 9), ("Gumshoe", 14), ("Nightjar", 4)):
        await refereed.gm.slash("gm heat", hero=hero, to=to)
    card = await refereed.ann.slash("recap")
    assert "• Gumshoe 1 → 14 · Hunted\n• Nightjar 1 → 4 · Simmering · peak 9" in card.text
    assert "Gumshoe from 1 to 14 and Nightjar from 1 to 4" in get_alt_text(card)


async def test_shared_heat_is_one_line(refereed):
    await refereed.gm.slash("campaign settings", heat_scope="shared")
    await refereed.gm.slash("gm heat", hero="Gumshoe", to=13)
    card = await refereed.ann.slash("recap")
    assert "The team 1 → 13 · Hunted" in card.text
    assert "Vigilantes" in card.text
    assert "Gumshoe" not in card.text


async def test_recap_reads_at_most_max_scanned_entries(street, monkeypatch):
    monkeypatch.setattr(recap, "MAX_SCANNED_ENTRIES", 2)
    for to in (30, 3, 4, 5):
        await street.ann.slash("gm heat", to=to)
    card = await street.ann.slash("recap")
    assert "Nightjar 3 → 5" in card.text
    assert "peak" not in card.text


async def test_the_victory_card_opens_the_front_page(street):
    await add_ladder_foe(street, KINGPIN, "Mister Big", traits=())
    victory = await street.gm.slash("badguy defeat", name="Mister Big")
    card = await street.ann.click(victory, "Front page")
    assert card.text.startswith("### Kingpin Falls!")
    assert "Mister Big is finished" in card.text
    assert "Kingpin Falls!" in get_alt_text(card)


async def test_name_is_escaped_in_a_headline(guild):
    name = "{foe} **@everyone** [a](b.co)"
    await guild.ann.slash("hero quick", archetype="brawler", name=name)
    card = await guild.ann.slash("recap")
    assert name in card.text.splitlines()[0]
    assert "@everyone" not in card.markdown.replace("\\@", "")
    assert await read_png(card)


@pytest.mark.parametrize("key", TEMPLATES)
def test_every_template_placeholder_is_filled(key):
    for text in (*TEMPLATES[key].headlines, *TEMPLATES[key].reports):
        assert "{" not in Story("", "").format_template(text)


def test_every_fate_and_heat_tier_has_a_template():
    assert {*Fate, *(f"heat {tier}" for tier in range(1, len(heat.BANDS)))} <= TEMPLATES.keys()


async def test_the_wanted_board_shows_only_what_the_players_know(refereed):
    async def render_board():
        return await read_png(await refereed.gm.slash("badguy list"))

    empty_board = await render_board()
    await add_ladder_foe(refereed, "t1f1", rating=1, traits=())
    unrated_board = await render_board()
    await update_foe(refereed, rating=7, traits=(Trait.TOUGH,), notes="A plant.")
    assert await render_board() == unrated_board
    await update_foe(refereed, sized_up=True)
    rated_board = await render_board()
    await update_foe(refereed, revealed=(Trait.TOUGH,))
    assert len({empty_board, unrated_board, rated_board, await render_board()}) == 4


async def test_wanted_board_alt_text_lists_the_occupants(street):
    assert "No faces" in get_alt_text(await street.ann.slash("badguy list"))
    await add_ladder_foe(street, "t0f5")
    await add_ladder_foe(street, KINGPIN, "Mister Big", fate=Fate.KILLED)
    alt_text = get_alt_text(await street.ann.slash("badguy list"))
    assert "Mister Big, Kingpin, killed. Eddie, mugger, at large." in alt_text
    await update_foe(
        street, sized_up=True, traits=(Trait.GANG, Trait.TOUGH), revealed=(Trait.GANG,)
    )
    assert "Eddie, mugger, rating 1, gang, at large." in get_alt_text(
        await street.ann.slash("badguy list")
    )


async def test_anyone_can_post_a_heros_card(street):
    gimmicks = (build_gimmick("cape", "sneak"), build_gimmick("club", "violence", rating=3))
    await street.update_hero(
        gimmicks=(*gimmicks, build_gimmick("hat", "tell", lost=True)), heat=8, xp=2
    )
    card = await street.bob.click(await street.ann.slash("sheet"), "Hero card")
    assert not card.ephemeral
    assert "club +3 · cape +1\n-# Heat 8 · 2 XP" in card.text
    assert "Heat 8, 2 XP" in get_alt_text(card)
    assert "Gimmicks: club +3 and cape +1." in get_alt_text(card)
    assert (await read_png(card)).startswith(b"\x89PNG")


async def test_a_dead_heros_card_is_stamped(street):
    sheet = await street.ann.slash("sheet")
    await street.update_hero(is_retired=True, is_dead=True, is_active=False)
    assert "stamped R.I.P." in get_alt_text(await street.ann.click(sheet, "Hero card"))


async def test_card_of_an_undone_hero_returns_an_error(guild):
    await guild.ann.slash("hero quick", archetype="brawler")
    sheet = await guild.ann.slash("sheet")
    await guild.ann.slash("undo")
    error = await guild.ann.click(sheet, "Hero card")
    assert error.ephemeral
    assert "gone" in error.text
