"""The epilogue: what became of the scheme, and of each person whom the heroes met."""

from collections.abc import Iterator

from rules.documents import Document
from rules.state import StateReader, StateTransaction
from rules.street.auto_gm import library, narration, scheme
from rules.street.auto_gm.documents import MAX_TRUST, Ending, Person, PersonRole, Story
from rules.street.bad_guys import BadGuy, Fate
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS
from rules.types import replace

MAX_FOES = 6
MAX_PEOPLE = 8
MAX_HEROES = 6
_KEY_BY_FATE = {
    None: "at_large",
    Fate.SUBDUED: "subdued",
    Fate.KILLED: "killed",
    Fate.SCARED_STRAIGHT: "scared",
    Fate.TURNED: "turned",
}


def tell_epilogue(state: StateTransaction) -> None:
    """Record the epilogue of a chapter that has an ending."""
    story = state.get_singleton(Story)
    plot = scheme.get_scheme(story)
    template = plot.foiled if story.ending is Ending.WON else plot.achieved
    text = library.fill_slots(template, scheme.get_slots(state))
    state.record_event(
        text, heading="Epilogue", event_type=StreetEventType.EPILOGUE, outcome=story.ending or ""
    )
    state.set_headline(StreetEventType.EPILOGUE)
    for key, name, subject in _list_subjects(state, story):
        line = narration.draw_line(state, "story", f"epilogue.{key}", person=name)
        state.record_event(line, *filter(None, [subject]))
    state.put(replace(story, is_epilogue_told=True))


def _list_subjects(state: StateReader, story: Story) -> Iterator[tuple[str, str, Document | None]]:
    """Yield the text key, the name and the journal subject of each person in the epilogue."""
    foes = [foe for foe in state.list_all(BadGuy) if foe.met and not foe.is_kingpin]
    foes.sort(key=lambda f: (f.name != story.lieutenant_name, f.fate is not Fate.TURNED, -f.xp))
    for foe in foes[:MAX_FOES]:
        yield _get_foe_key(story, foe), foe.name, foe
    people = sorted(state.list_by_tag(Person, "met"), key=lambda p: p.role is PersonRole.CIVILIAN)
    for person in people[:MAX_PEOPLE]:
        yield _get_person_key(person), person.name, state.find(Hero, person.hero_id)
    for hero in [hero for hero in state.list_all(Hero) if hero.is_active][:MAX_HEROES]:
        yield f"hero.{story.ending}", hero.name, hero


def _get_foe_key(story: Story, foe: BadGuy) -> str:
    """Return the key for the fate of `foe`, qualified by its rank if such lines exist."""
    key = _KEY_BY_FATE[foe.fate]
    trade = RUNGS[foe.rung].type if foe.rung else foe.trade
    rank = "lieutenant" if foe.name == story.lieutenant_name else trade
    return f"{rank}.{key}" if f"epilogue.{rank}.{key}" in library.load_lines("story") else key


def _get_person_key(person: Person) -> str:
    match person.role:
        case PersonRole.COMMANDER:
            return "commander"
        case PersonRole.DETECTIVE:
            return "detective.ally" if person.trust == MAX_TRUST else "detective.hunting"
    if person.trust == -MAX_TRUST:
        return "civilian.estranged"
    return "civilian.close" if person.trust > 0 else "civilian.strained"
