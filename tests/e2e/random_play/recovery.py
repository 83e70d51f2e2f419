"""Invariant: without a GM's override, every injury heals and every hero can patrol again."""

from rules.house_rules import is_auto_gm_running
from rules.street.auto_gm.documents import Encounter
from rules.street.heroes import Hero
from tests.e2e.random_play.commands import choose_modal_values

MAX_HEALING_ATTEMPTS = 150
MAX_ANSWER_ATTEMPTS = 40
IGNORED_LABELS = ("Undo", "Adjust", "Emergency", "Roll again", "Go back")
HEALING_LABELS = ("Emergency", "Hospital", "Treat", "Rest")  # in order of preference


async def check_recovery(driver):
    """Heal every active hero of the main channel's campaign, and start a patrol with each."""
    gm = driver.guild.gm
    for hero in (await driver.load_state(await driver.get_campaign(gm))).list_all(Hero):
        if hero.is_retired:
            continue
        for _ in range(MAX_HEALING_ATTEMPTS):
            await resolve_open_choices(driver)
            card = await gm.slash("heal", hero=hero.name)
            if "in one piece" in card.text:
                break
            await heal_hero(driver.guild, hero, card)
        else:
            raise AssertionError(f"{hero.name} never healed: {card}")
        card = await gm.slash("patrol", hero=hero.name)
        state = await driver.load_state(await driver.get_campaign(gm))
        if is_auto_gm_running(state):
            assert state.find(Encounter, state.get(Hero, hero.id).scene_state.scene_id), card
        else:
            assert "Trouble" in card.text


async def resolve_open_choices(driver):
    """Answer the open choices in a random order, because one can block another."""
    gm, random, responses = driver.guild.gm, driver.random, []
    while "Nothing is waiting" not in (card := await gm.slash("pending")).text:
        assert len(responses) < MAX_ANSWER_ATTEMPTS, responses[-2:]
        if card.option_labels:
            card = await gm.select(card, random.choice(card.option_labels))
        labels = list_answer_labels(card)
        assert labels, f"a choice has no answer: {card}"
        response = await gm.click(
            card, "Withdraw" if "Withdraw" in labels else random.choice(labels)
        )
        if response.modal:
            response = await gm.submit(response, **choose_modal_values(random, response))
        if response.ephemeral and (labels := list_answer_labels(response)):  # a follow-up question
            response = await gm.click(response, random.choice(labels))
        responses.append((card, response))
    for channel in driver.channels:
        await gm.in_channel(channel).slash("scene end")


async def heal_hero(guild, hero, card):
    gm = guild.gm
    if "bad turn" in card.text:
        await gm.click(await gm.slash("laylow", hero=hero.name), "Lay low")
    label = next(b for prefix in HEALING_LABELS for b in card.buttons if b.startswith(prefix))
    guild.dice.queue_faces(*[6] * 6)
    await gm.click(card, label)
    guild.dice.script.clear()


def list_answer_labels(card):
    return [label for label in card.buttons if not label.startswith(IGNORED_LABELS)]
