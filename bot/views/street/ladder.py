"""Render the ladder as text and as the wanted board image."""

from collections.abc import Iterator

from bot.images.models import BadGuySummary, BoardEntry, BoardTier, BoardTrack, WantedBoardData
from bot.services.context import ReadContext
from bot.views.markdown import escape_markdown, format_bold, format_subtext, join_with_dots
from bot.views.message import AccentColor, Button, Card, Select, SelectOption
from bot.views.street.images import build_wanted_board_image
from bot.views.street.story import format_case, format_clock, format_fact
from bot.views.street.story_steps import omit_gm_buttons
from rules.formatting import format_count
from rules.house_rules import is_auto_gm_enabled, is_auto_gm_running
from rules.state import StateReader
from rules.street import heat, ladder
from rules.street.auto_gm import scheme, story
from rules.street.auto_gm.documents import Case, CaseType, Clock, ClockRole, Ending, Story
from rules.street.auto_gm.story import KingpinFact
from rules.street.bad_guys import KINGPIN, BadGuy
from rules.street.calendar import format_date
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Ladder, Rung
from rules.types import FrozenStruct


class _PublicStory(FrozenStruct):
    """What the ladder shows of the automatic GM's story."""

    clock: Clock | None = None
    case: Case | None = None
    facts: tuple[KingpinFact, ...] = ()
    kingpin_name: str = ""


def render_ladder(context: ReadContext) -> Card:
    state = context.state
    active_heroes = (hero for hero in state.get_name_index(Hero).values() if hero.is_active)
    max_heat = heat.get_max_heat(state, active_heroes)
    occupants = {r.id: foe for r in RUNGS.values() if (foe := ladder.find_occupant(state, r))}
    public = _read_public_story(state)
    kingpin_line = _format_rung_line(state, RUNGS[KINGPIN], occupants.get(KINGPIN), max_heat)
    if public.kingpin_name and KINGPIN not in occupants:
        label = escape_markdown(ladder.get_rung_label(state, RUNGS[KINGPIN]))
        kingpin_line = f"**The {label}** · unmasked"
    lines = [
        _format_next_rung(state, max_heat, occupants),
        format_case(public.case) if public.case else "",
        format_clock(public.clock) if public.clock else "",
        kingpin_line,
        *map(format_fact, public.facts),
    ]
    for tier in reversed(range(len(heat.BANDS))):
        lines.extend(_format_tier(state, tier, max_heat, occupants))
    leads = ladder.list_leads(state, max_heat)
    options = [SelectOption(ladder.format_rung_name(state, rung), rung.id) for rung in leads]
    card = Card(
        "The ladder",
        lines,
        [
            Select("Investigate a lead", ("roll.lead",), options),
            [Button("Every bad guy", ("foe.list", 0)), Button("GM notes", ("foe.secrets", 0))],
        ],
        footer=f"{format_count(state.get_singleton(Ladder).defeat_count, 'bad guy')} defeated",
        color=AccentColor.TROUBLE,
        image=build_wanted_board_image(_build_board(state, max_heat, occupants, public)),
    )
    return omit_gm_buttons(context, card)


def _read_public_story(state: StateReader) -> _PublicStory:
    if not is_auto_gm_enabled(state):
        return _PublicStory()
    facts = tuple(story.list_revealed_facts(state))
    return _PublicStory(
        state.find(Clock, ClockRole.SCHEME),
        state.find(Case, Case.ID),
        facts,
        facts[-1].value if len(facts) == scheme.REVEAL_LIMIT else "",
    )


def _find_next_rung(state: StateReader, case: Case | None) -> Rung | None:
    """Return the rung to mark. The automatic GM's is the Kingpin's in the finale, or the case's."""
    if state.get_singleton(Ladder).victory_day is not None:
        return None
    if not is_auto_gm_running(state):
        return ladder.get_next_mobster_rung(state)
    if state.get_singleton(Story).finale_step:
        return RUNGS[KINGPIN]
    if case and case.case_type in (CaseType.MOB, CaseType.LIEUTENANT):
        return RUNGS.get(case.rung_id or "")
    return None


def _format_tier(
    state: StateReader, tier: int, max_heat: int, occupants: dict[str, BadGuy]
) -> Iterator[str]:
    title = format_bold(f"Heat {heat.BANDS[tier].range_label}")
    yield f"{title} ◂ you are here" if tier == heat.get_tier(max_heat) else title
    labels_by_heading: dict[str, list[str]] = {"Leads": [], "Out of reach": []}
    for rung in (rung for rung in RUNGS.values() if rung.tier == tier):
        if rung.id in occupants:
            yield _format_rung_line(state, rung, occupants[rung.id], max_heat)
        else:
            heading = "Leads" if ladder.is_reachable(state, rung, max_heat) else "Out of reach"
            labels_by_heading[heading].append(ladder.get_rung_label(state, rung))
    for heading, labels in labels_by_heading.items():
        if labels:
            yield format_subtext(escape_markdown(f"{heading}: {', '.join(labels)}"))


def _build_board(
    state: StateReader, max_heat: int, occupants: dict[str, BadGuy], public: _PublicStory
) -> WantedBoardData:
    progress = state.get_singleton(Ladder)
    next_rung = _find_next_rung(state, public.case)

    def build_entry(rung: Rung) -> BoardEntry:
        return BoardEntry(
            ladder.get_rung_label(state, rung),
            _build_summary(occupants[rung.id]) if rung.id in occupants else None,
            is_reachable=ladder.is_reachable(state, rung, max_heat),
            is_mob_member=rung.type == RUNGS[KINGPIN].type,
            is_next=rung is next_rung,
            revealed_name=public.kingpin_name if rung.id == KINGPIN else "",
        )

    tiers = [
        BoardTier(
            f"Heat {band.range_label}",
            tuple(build_entry(rung) for rung in RUNGS.values() if rung.tier == tier),
            is_current=tier == heat.get_tier(max_heat),
        )
        for tier, band in enumerate(heat.BANDS)
    ]
    tracks = []
    if case := public.case:
        tracks.append(BoardTrack(f"Case: {case.name}", case.progress, case.step_count))
    if clock := public.clock:
        tracks.append(BoardTrack(clock.name, clock.progress, clock.size))
    facts = tuple((fact.label, fact.value) for fact in public.facts)
    return WantedBoardData(
        build_entry(RUNGS[KINGPIN]),
        tuple(reversed(tiers)),
        progress.defeat_count,
        tuple(tracks),
        facts,
    )


def _build_summary(foe: BadGuy) -> BadGuySummary:
    rating = foe.rating if foe.sized_up else None
    return BadGuySummary(foe.id, foe.name, rating, foe.known_traits, foe.fate)


def _format_rung_line(state: StateReader, rung: Rung, foe: BadGuy | None, max_heat: int) -> str:
    label = escape_markdown(ladder.get_rung_label(state, rung))
    if foe is None:
        status = "a lead" if ladder.is_reachable(state, rung, max_heat) else "nobody dares say"
        return f"**The {label}** · {status}"
    name = f"~~{escape_markdown(foe.name)}~~" if foe.fate else f"**{escape_markdown(foe.name)}**"
    return "• " + join_with_dots(name, label, foe.fate or "")


def _format_story_goal(state: StateReader) -> str:
    progress = state.get_singleton(Story)
    if progress.ending is Ending.LOST:
        return "the Kingpin has won. /patrol plays on."
    if state.find(Case, Case.ID):
        return "close the case below. /patrol follows it."
    if progress.finale_step or KINGPIN in state.get_singleton(Ladder).unlocked:
        return "the Kingpin himself. /patrol goes after him."
    return "/patrol until a case opens. Cases climb the ladder."


def _format_next_rung(state: StateReader, max_heat: int, occupants: dict[str, BadGuy]) -> str:
    if (victory_day := state.get_singleton(Ladder).victory_day) is not None:
        return format_bold(f"The Kingpin fell in {format_date(victory_day)}.")
    if is_auto_gm_running(state):
        return f"**Next rung:** {_format_story_goal(state)}"
    rung = ladder.get_next_mobster_rung(state)
    foe, name = occupants.get(rung.id), escape_markdown(ladder.format_rung_name(state, rung))
    if foe and foe.is_at_large:
        return f"**Next rung:** bring down {escape_markdown(foe.name)}, the {name}."
    if ladder.is_reachable(state, rung, max_heat):
        return f"**Next rung:** investigate the {name}."
    advice = f"Reach Heat {heat.HUNTED_THRESHOLD}, or bump up to him on patrol."
    return f"**Next rung:** the {name}. {advice}"
