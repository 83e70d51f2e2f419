"""The Kingpin's scheme: its start, its clock, what is revealed of it, and its end."""

from enum import Enum, auto

from rules.state import StateReader, StateTransaction
from rules.street import archive, difficulty, heat, ladder
from rules.street.auto_gm import clocks, library, narration
from rules.street.auto_gm.documents import Case, Clock, ClockRole, Ending, Story
from rules.street.auto_gm.library import Scheme
from rules.street.bad_guys import KINGPIN
from rules.street.calendar import DAYS_PER_WEEK, Calendar, set_day
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Ladder
from rules.types import replace

EXPECTED_CASE_COUNT = 5
INTERMISSION_WEEKS = 26
KINGPIN_LOSS_COST = 2
"""The segments that a lost fight with the Kingpin fills. Any other fills one."""
REVEAL_LIMIT = 4
PLOT_REVEAL_COUNT = 3
"""The `Story.reveal_count` at which the scheme's name is public."""


class Standing(Enum):
    """How the heroes' progress compares with the Kingpin's."""

    BEHIND = auto()
    EVEN = auto()
    AHEAD = auto()


def get_scheme(story: Story) -> Scheme:
    return library.load_schemes()[story.scheme_name or ""]


def get_slots(state: StateReader) -> dict[str, str]:
    """Return the scheme's names. A Kingpin who is already on the ladder keeps his name."""
    story, kingpin = state.get_singleton(Story), ladder.find_occupant(state, RUNGS[KINGPIN])
    return {
        "front": get_scheme(story).front,
        "lieutenant": story.lieutenant_name or "",
        "kingpin": kingpin.name if kingpin else story.kingpin_name or "",
    }


def ensure_chapter(state: StateTransaction) -> Story:
    """Return the story, first starting a chapter if there is none or its epilogue has been told."""
    story = state.get_singleton(Story)
    if story.chapter and not story.is_epilogue_told:
        return story
    if story.chapter or state.get_singleton(Ladder).victory_day is not None:
        _install_successor(state)
    scheme = narration.draw_item(state, "schemes", {"scheme": [*library.load_schemes().values()]})
    size = difficulty.get_parameters(state).scheme_size
    state.put(Clock(id=ClockRole.SCHEME, name="The Kingpin's scheme", size=size))
    return state.put(
        Story(
            chapter=story.chapter + 1,
            scheme_name=scheme.name,
            kingpin_name=archive.find_unused_name(state, scheme.kingpins),
            lieutenant_name=archive.find_unused_name(state, scheme.lieutenants),
            charged_day=state.get_singleton(Calendar).day,
        )
    )


def get_standing(state: StateReader) -> Standing:
    if (clock := state.find(Clock, ClockRole.SCHEME)) is None:
        return Standing.EVEN
    completion = min(state.get_singleton(Story).closed_case_count / EXPECTED_CASE_COUNT, 1)
    lead = clock.size * (0.15 + 0.4 * completion) - clock.progress
    return Standing.BEHIND if lead < -1 else Standing.AHEAD if lead > 1 else Standing.EVEN


def advance_scheme(state: StateTransaction, amount: int, reason: str, *, can_fill: bool) -> None:
    """Advance the clock and narrate an omen. Only a lost scene passes `can_fill`."""
    clock, story = state.find(Clock, ClockRole.SCHEME), state.get_singleton(Story)
    if clock is None or story.ending:
        return
    progress = min(clock.progress + amount, clock.size if can_fill else clock.size - 1)
    if progress <= clock.progress:
        return
    omens = get_scheme(story).omens
    if progress < clock.size and story.omen_count < len(omens) and not story.finale_step:
        narration.record_narration(state, omens[story.omen_count])
        state.put(replace(story, omen_count=story.omen_count + 1))
    clock = clocks.set_progress(state, clock, progress, reason)
    if clock.progress == clock.size - 1:
        state.record_event("One more lost fight, and the Kingpin wins.", is_highlighted=True)


def delay_scheme(state: StateTransaction, reason: str) -> None:
    if clock := state.find(Clock, ClockRole.SCHEME):
        clocks.set_progress(state, clock, clock.progress - 1, reason)


def charge_downtime(state: StateTransaction) -> None:
    """Advance the clock for the days that have passed since `Story.charged_day`."""
    story, period = state.get_singleton(Story), difficulty.get_parameters(state).days_per_segment
    segment_count = (state.get_singleton(Calendar).day - story.charged_day) // period
    if story.chapter and segment_count > 0:
        state.put(replace(story, charged_day=story.charged_day + segment_count * period))
        advance_scheme(state, segment_count, "time passes", can_fill=False)


def reveal_next_secret(state: StateTransaction) -> None:
    story = state.get_singleton(Story)
    if story.reveal_count == REVEAL_LIMIT:
        return
    scheme = get_scheme(story)
    texts = scheme.front_reveal, scheme.lieutenant_reveal, scheme.plot_reveal, scheme.kingpin_reveal
    text = library.fill_slots(texts[story.reveal_count], get_slots(state))
    state.record_event(text, event_type=StreetEventType.REVEAL, number=story.reveal_count + 1)
    story = state.put(replace(story, reveal_count=story.reveal_count + 1))
    if story.reveal_count == PLOT_REVEAL_COUNT and (clock := state.find(Clock, ClockRole.SCHEME)):
        state.put(replace(clock, name=scheme.name))


def start_finale(state: StateTransaction) -> None:
    """Reveal every remaining secret, and leave at most `finale_margin` segments of the clock."""
    for _ in range(REVEAL_LIMIT):
        reveal_next_secret(state)
    clock = state.find(Clock, ClockRole.SCHEME)
    head_start = clock.progress if clock else 0
    state.put(replace(state.get_singleton(Story), finale_step=1, finale_head_start=head_start))
    if head_start:
        narration.record_note(state, "The fuller his clock was before tonight, the readier he is.")
    if clock:
        amount = clock.size - difficulty.get_parameters(state).finale_margin - clock.progress
        advance_scheme(state, amount, "he moves up the date", can_fill=False)


def check_ending(state: StateTransaction) -> None:
    """End the chapter if the Kingpin has fallen or his clock is full."""
    story, clock = state.get_singleton(Story), state.find(Clock, ClockRole.SCHEME)
    if story.ending or not story.chapter:
        return
    if state.get_singleton(Ladder).victory_day is not None:
        state.put(replace(story, ending=Ending.WON, reveal_count=REVEAL_LIMIT))
    elif clock and clock.is_full:
        state.put(replace(story, ending=Ending.LOST, reveal_count=REVEAL_LIMIT))
        text = "The clock has run out. The Kingpin has what he wanted."
        state.record_event(text, event_type=StreetEventType.SCHEME_WON, is_highlighted=True)


def _install_successor(state: StateTransaction) -> None:
    """Skip `INTERMISSION_WEEKS`, reduce Heat to the first band, and empty the ladder."""
    narration.record_narration(state, narration.draw_line(state, "story", "successor"))
    set_day(state, state.get_singleton(Calendar).day + INTERMISSION_WEEKS * DAYS_PER_WEEK)
    for hero in state.list_all(Hero):
        if not hero.is_retired and heat.get_heat(state, hero) > heat.BAND_WIDTH:
            heat.set_heat(state, state.get(Hero, hero.id), heat.BAND_WIDTH)
    for rung in RUNGS.values():
        if occupant := ladder.find_occupant(state, rung):
            rung_id = None if occupant.is_kingpin else occupant.rung
            trade = "former Kingpin" if occupant.is_kingpin else occupant.trade
            state.put(replace(occupant, holds_slot=False, rung=rung_id, trade=trade))
    state.put(replace(state.get_singleton(Ladder), unlocked=(), victory_day=None))
    if case := state.find(Case, Case.ID):
        state.delete(case)
