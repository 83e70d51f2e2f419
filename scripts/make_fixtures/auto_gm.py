"""The automatic GM's scenario."""

from bot.demo.simulated_user import CapturedResponse, SimulatedUser
from bot.views.message import ButtonStyle
from scripts.make_fixtures.recorder import Recorder, build_interaction

MAX_CLICK_COUNT = 200
FIRST_CASE_SCENE_TEXT = ", part 1 of "


async def play_story(recorder: Recorder, campaign_name: str) -> None:
    """Play in a second channel of `campaign_name`, whose GM resigns until the end."""
    admin, gm, fay, gil = recorder.get_users("story", "admin", "gm", "fay", "gil")
    await admin.slash("campaign use", name=campaign_name)
    await fay.slash("hero quick", archetype="brawler", name="Kestrel")
    await fay.slash("patrol")  # stores the notice
    await gm.slash("scene end")
    await gm.slash("campaign settings", auto_gm="on")
    await admin.slash("campaign gm", nobody=True)
    await play_until_case(fay)

    await gil.slash("hero quick", archetype="detective", name="Heron")
    await admin.slash("gm injury", hero="Heron", column="Knives", to=2)
    recorder.add_choice("dilemma", gil, await gil.slash("patrol"), "story.choose")
    await admin.slash("campaign gm", member=gm)

    story_card = await gm.slash("story")
    for option_index in (0, -1):  # a clock, and the unrevealed names
        opener = build_interaction(gm, story_card, "story.edit", option_index)
        recorder.modal_openers.append(opener)


async def play_until_case(user: SimulatedUser) -> None:
    """Click primary buttons until the first scene of a case starts."""
    card = await user.slash("patrol")
    for _ in range(MAX_CLICK_COUNT):
        if FIRST_CASE_SCENE_TEXT in card.text:
            return
        card = await user.click(card, get_primary_label(card))
    raise RuntimeError(f"no case started in {MAX_CLICK_COUNT} clicks: {card!r}")


def get_primary_label(card: CapturedResponse) -> str:
    for component in card.components:
        if component.get("style") == ButtonStyle.PRIMARY:
            return component["label"]
    raise LookupError(f"no button is primary on {card!r}")
