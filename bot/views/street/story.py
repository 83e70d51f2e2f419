"""The /story card and its modals."""

from collections.abc import Iterator, Mapping, Sequence

from bot.services.context import ReadContext
from bot.services.street.story import UNREVEALED_NAMES_KEY, can_read_secrets, format_element_key
from bot.views.components import build_undo_buttons, format_events
from bot.views.markdown import (
    escape_markdown,
    format_bold,
    format_subtext,
    format_track,
    join_with_dots,
)
from bot.views.message import AccentColor, Card, Select, SelectOption
from bot.views.modal import Modal, TextInput
from bot.views.pagination import paginate
from bot.views.street.story_steps import add_next_step
from rules.formatting import capitalize_first, format_count, format_list
from rules.house_rules import is_auto_gm_enabled
from rules.state import StateReader
from rules.street.auto_gm import cast, story
from rules.street.auto_gm.documents import (
    MAX_CLOCK_SIZE,
    MAX_TRUST,
    Case,
    Clock,
    ClockRole,
    Ending,
    Person,
    PersonRole,
    Story,
)
from rules.street.auto_gm.story import KingpinFact, StoryElement
from rules.street.heroes import Hero
from rules.types import replace

PAGE_SIZE = 8
MAX_INFORMANTS = 5
_TRUST_LABELS = {-2: "estranged", -1: "wary", 0: "neutral", 1: "friendly", 2: "loyal"}
_ENDING_TEXTS = {Ending.WON: "The Kingpin has fallen.", Ending.LOST: "The Kingpin has won."}
_NAME_LABELS = {"kingpin_name": "The Kingpin", "lieutenant_name": "His lieutenant"}


def render_story(context: ReadContext, page_index: int = 0) -> Card:
    state = context.state
    if not is_auto_gm_enabled(state):
        lines = [
            "It runs foes who fight back, cases, and a Kingpin with a scheme.",
            "The GM or an admin can turn it on with `/campaign settings auto_gm: on`.",
        ]
        return Card("The automatic GM is off", lines, ephemeral=True)
    progress, case = state.get_singleton(Story), state.find(Case, Case.ID)
    clocks = [clock for role in ClockRole if (clock := state.find(Clock, role))]
    people = sorted(
        state.list_by_tag(Person, "met"), key=lambda p: (p.role is PersonRole.CIVILIAN, p.name)
    )
    page = paginate(people, page_index, PAGE_SIZE, ("story.page",))
    lines = [
        *map(format_subtext, format_events(context.events)),
        _format_stage(progress),
        *map(format_clock, clocks),
        format_case(case) if case else "",
        *_format_kingpin(context),
        format_bold("People") if people else "",
        *(_format_person(state, person) for person in page.items),
        _format_informants(state),
    ]
    elements: list[StoryElement] = [*clocks, *filter(None, [case]), *page.items]
    card = Card(
        f"Chapter {progress.chapter}" if progress.chapter else "The story",
        lines,
        [[], *_build_selects(context, elements), [*page.buttons, *build_undo_buttons(context)]],
        footer=page.footer,
        color=AccentColor.TROUBLE,
        ephemeral=True,
    )
    return replace(card, rows=add_next_step(context, card).rows)  # It mentions no player.


def format_clock(clock: Clock) -> str:
    track = format_track(clock.progress, clock.size)
    return f"{format_bold(clock.name)}\n{track} {clock.progress} of {clock.size}"


def format_case(case: Case) -> str:
    track = format_track(case.progress, case.step_count)
    return f"{format_bold(f'Case: {case.name}')}\n{track} {case.progress} of {case.step_count} done"


def format_fact(fact: KingpinFact) -> str:
    return f"{'•' if fact.is_revealed else '🔒'} {fact.label}: {escape_markdown(fact.value)}"


def build_element_modal(element: StoryElement) -> Modal:
    fields = [TextInput("name", "Name", element.name)]
    if isinstance(element, Person):
        fields.append(_build_number_input("trust", element.trust, -MAX_TRUST, MAX_TRUST))
    elif isinstance(element, Case):
        fields.append(_build_number_input("progress", element.progress, 0, element.step_count - 1))
    else:
        hint = "Up to its size."
        if element.id == ClockRole.SCHEME:
            hint += " A full clock ends the chapter."
        fields += [
            TextInput("progress", "Progress", str(element.progress), hint, max_length=3),
            _build_number_input("size", element.size, 2, MAX_CLOCK_SIZE),
        ]
    return Modal(f"Edit the {element.NOUN}", ("story.save", format_element_key(element)), fields)


def build_names_modal(names: Mapping[str, str]) -> Modal:
    fields = [
        TextInput(key, _NAME_LABELS[key], name, "Leave it empty to keep the name.", required=False)
        for key, name in names.items()
    ]
    return Modal("Unrevealed names", ("story.rename",), fields)


def _build_number_input(key: str, value: int, min_value: int, max_value: int) -> TextInput:
    hint = f"From {min_value} to {max_value}."
    return TextInput(key, capitalize_first(key), str(value), hint, max_length=3)


def _format_stage(progress: Story) -> str:
    if not progress.chapter:
        return "It begins with the first scene."
    if progress.ending:
        return _ENDING_TEXTS[progress.ending]
    finale = f"finale, part {progress.finale_step} of 3" if progress.finale_step else ""
    scene_count = format_count(progress.scene_count, "scene")
    case_count = f"{format_count(progress.closed_case_count, 'case')} closed"
    return format_subtext(join_with_dots(scene_count, case_count, finale))


def _format_kingpin(context: ReadContext) -> Iterator[str]:
    if not (facts := story.list_kingpin_facts(context.state)):
        return
    yield format_bold("The Kingpin")
    yield from (format_fact(f) for f in facts if f.is_revealed or can_read_secrets(context))
    if not all(fact.is_revealed for fact in facts):
        yield format_subtext("Each closed case reveals more.")


def _format_person(state: StateReader, person: Person) -> str:
    hero = state.find(Hero, person.hero_id)
    role = f"knows {escape_markdown(hero.name)}" if hero else person.role
    trust = f"trust {person.trust:+}".replace("-", "−") if person.trust else "trust 0"
    details = format_subtext(join_with_dots(role, trust))
    return f"• {escape_markdown(person.name)}: {_TRUST_LABELS[person.trust]}\n{details}"


def _format_informants(state: StateReader) -> str:
    informants = cast.list_informants(state)
    names = [escape_markdown(foe.name) for foe in informants[:MAX_INFORMANTS]]
    if len(informants) > MAX_INFORMANTS:
        names.append("others")
    return f"{format_bold('Informants')}\n{format_list(names)}" if names else ""


def _build_selects(context: ReadContext, elements: Sequence[StoryElement]) -> list[Select]:
    if not context.is_gm:
        return []
    options = [SelectOption(e.name, format_element_key(e), e.NOUN) for e in elements]
    name_options = []
    if story.get_secret_names(context.state):
        name_options.append(SelectOption("Unrevealed names", UNREVEALED_NAMES_KEY, "rename them"))
    return [
        Select("GM: edit", ("story.edit",), [*options, *name_options]),
        Select("GM: remove", ("story.remove",), options),
    ]
