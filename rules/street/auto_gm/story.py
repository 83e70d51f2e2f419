"""Read what is revealed of the story, and apply the GM's edits to it."""

from rules.errors import ActionError
from rules.state import StateReader, StateTransaction
from rules.street import ladder
from rules.street.auto_gm import scheme
from rules.street.auto_gm.documents import (
    Case,
    Clock,
    ClockRole,
    Dilemma,
    Encounter,
    Person,
    PersonRole,
    SceneType,
    Story,
)
from rules.street.bad_guys import KINGPIN, BadGuy
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS
from rules.types import FrozenStruct, replace

LIEUTENANT_REVEAL_COUNT = 2

type StoryElement = Person | Case | Clock


class KingpinFact(FrozenStruct):
    label: str
    value: str
    is_revealed: bool


def list_kingpin_facts(state: StateReader) -> list[KingpinFact]:
    """Return the facts in the order of `Story.reveal_count`, including the unrevealed ones."""
    story = state.get_singleton(Story)
    if not story.chapter:
        return []
    slots = scheme.get_slots(state)
    values = {
        "Front": slots["front"],
        "Lieutenant": slots["lieutenant"],
        "Plot": scheme.get_scheme(story).name,
        "Name": slots["kingpin"],
    }
    return [
        KingpinFact(label, value, index < story.reveal_count)
        for index, (label, value) in enumerate(values.items())
    ]


def list_revealed_facts(state: StateReader) -> list[KingpinFact]:
    return [fact for fact in list_kingpin_facts(state) if fact.is_revealed]


def get_secret_names(state: StateReader) -> dict[str, str]:
    """Return the unrevealed names by `Story` field. A Kingpin on the ladder has a public name."""
    story, names = state.get_singleton(Story), {}
    is_kingpin_named = ladder.find_occupant(state, RUNGS[KINGPIN]) is not None
    if story.kingpin_name and story.reveal_count < scheme.REVEAL_LIMIT and not is_kingpin_named:
        names["kingpin_name"] = story.kingpin_name
    if story.lieutenant_name and story.reveal_count < LIEUTENANT_REVEAL_COUNT:
        names["lieutenant_name"] = story.lieutenant_name
    return names


def set_secret_names(state: StateTransaction, names: dict[str, str]) -> None:
    """Set the `Story` fields in `names`. The event omits both the old and the new values."""
    for name in names.values():
        if foe := state.find_by_name(BadGuy, name):
            raise ActionError(f"The name {foe.name} is taken. Pick another.")
    if names:
        story = state.get_singleton(Story)
        kingpin_name = names.get("kingpin_name", story.kingpin_name)
        lieutenant_name = names.get("lieutenant_name", story.lieutenant_name)
        state.put(replace(story, kingpin_name=kingpin_name, lieutenant_name=lieutenant_name))
        state.record_event("The GM changes a name that the heroes have yet to learn.")


def update_element(state: StateTransaction, old: StoryElement, new: StoryElement) -> None:
    """Replace `old` with `new`, unless they are equal."""
    if new == old:
        return
    if isinstance(new, Person):
        summary = f"trust {new.trust}"
    elif isinstance(new, Clock):
        summary = f"{new.progress} of {new.size}"
    else:
        summary = f"{new.progress} of {new.step_count} done"
        if new.progress != state.get(Case, new.id).progress and _list_case_encounters(state):
            raise ActionError(
                "A scene of this case is in play. Finish or end it, then change the progress."
            )
    state.put(new)
    _record_edit(state, new, f"The GM edits {old.name}: {new.name}, {summary}.")
    if isinstance(new, Clock):
        scheme.check_ending(state)


def remove_element(state: StateTransaction, element: StoryElement) -> None:
    _record_edit(state, element, f"The GM removes {element.name} from the story.")
    if isinstance(element, Person):
        _remove_person(state, element)
        return
    state.delete(element)
    if isinstance(element, Case):
        for encounter in _list_case_encounters(state):
            # The case's own `won` and `lost` have slots that only the case can fill.
            situation = replace(
                encounter.situation,
                won="You come out ahead, but the trail ends here.",
                lost="It goes badly, and the trail ends here.",
            )
            state.put(replace(encounter, situation=situation))


def _remove_person(state: StateTransaction, person: Person) -> None:
    state.put(replace(person, is_removed=True))
    for dilemma in state.list_all(Dilemma):
        if dilemma.person_id == person.id:
            state.delete(dilemma)
    clock = state.find(Clock, ClockRole.INVESTIGATION)
    if clock and person.role is PersonRole.DETECTIVE:
        state.delete(clock)


def _record_edit(state: StateTransaction, element: StoryElement, text: str) -> None:
    """Record `text`. A civilian's hero is its subject, so that erasing the hero erases it."""
    hero = state.find(Hero, element.hero_id) if isinstance(element, Person) else None
    state.record_event(text, *filter(None, [hero]))


def _list_case_encounters(state: StateReader) -> list[Encounter]:
    return [e for e in state.list_all(Encounter) if e.scene_type is SceneType.CASE]
