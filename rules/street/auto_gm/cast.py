"""Create and look up the story's foes and other recurring people."""

from hashlib import blake2b

from rules import resources
from rules.state import StateReader, StateTransaction
from rules.street import archive, heat, ladder
from rules.street.auto_gm.documents import MAX_TRUST, Clock, ClockRole, Person, PersonRole
from rules.street.auto_gm.threat import select_traits
from rules.street.bad_guys import BadGuy, Fate
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Rung
from rules.types import replace

INVESTIGATION_SIZE = 4
HUNTER_TRADE = "bounty hunter"
_MAX_SCANNED_FOES = 30
_RANKS = {PersonRole.DETECTIVE: "Detective", PersonRole.COMMANDER: "Captain"}


def generate_slot_holder(state: StateTransaction, rung: Rung, name: str | None = None) -> BadGuy:
    """Return an unstored boss for `rung`, who takes its slot if that is empty."""
    foe = ladder.generate_bad_guy(state, rung, holds_slot=not ladder.find_occupant(state, rung))
    name = archive.find_unused_name(state, [name]) if name else foe.name
    return select_traits(state, replace(foe, name=name), is_boss=True)


def generate_henchman(
    state: StateTransaction, trade: str, current_heat: int, *, is_boss: bool = False
) -> BadGuy:
    """Return an unstored foe with no rung, as strong as one on the list for `current_heat`."""
    tier = min(heat.get_tier(current_heat), len(heat.BANDS) - 2)
    rung = state.dice.pick([r for r in RUNGS.values() if r.tier == tier and r.face > 3])
    foe = ladder.generate_bad_guy(state, rung, holds_slot=False)
    return select_traits(state, replace(foe, rung=None, trade=trade), is_boss=is_boss)


def list_fugitives(state: StateReader) -> list[BadGuy]:
    """Return the recent foes who escaped or made bail, and are in no scene."""
    foes = (state.find(BadGuy, f.id) for f in ladder.list_at_large(state, _MAX_SCANNED_FOES))
    return [f for f in foes if f and f.is_at_large and f.met and not (f.scene or f.is_kingpin)]


def list_informants(state: StateReader) -> list[BadGuy]:
    foes = state.list_recent_by_tag(BadGuy, "informant", _MAX_SCANNED_FOES)
    current = (state.find(BadGuy, foe.id) for foe in foes)
    return [foe for foe in current if foe and foe.fate is Fate.TURNED]


def find_officer(state: StateReader, role: PersonRole) -> Person | None:
    return state.find(Person, role.name.lower())


def ensure_officer(state: StateTransaction, role: PersonRole) -> Person:
    """Return the detective or the commander, creating them, and the detective's clock, if new."""
    if officer := find_officer(state, role):
        return officer
    names = resources.load_toml(__package__, "text/names.toml", dict[str, list[str]])["police"]
    name = state.dice.pick(names[role is PersonRole.COMMANDER :: 2])  # The two never share one.
    officer = state.put(Person(id=role.name.lower(), name=f"{_RANKS[role]} {name}", role=role))
    if role is PersonRole.DETECTIVE:
        clock_name = f"{officer.name}'s file"
        state.put(Clock(id=ClockRole.INVESTIGATION, name=clock_name, size=INVESTIGATION_SIZE))
    return officer


def list_civilians(state: StateReader, hero: Hero) -> list[Person]:
    """Return a `Person`, stored or new, for each civilian on the sheet who has not been removed."""
    people = (_get_civilian(state, hero, description) for description in hero.civilians)
    return [person for person in people if not person.is_removed]


def change_trust(state: StateTransaction, person: Person, amount: int) -> Person:
    trust = min(max(person.trust + amount, -MAX_TRUST), MAX_TRUST)
    return state.put(replace(person, trust=trust, is_met=True))


def _get_civilian(state: StateReader, hero: Hero, description: str) -> Person:
    """Name the person by the part of `description` before a comma, as in 'Hal, the editor'."""
    person_id = blake2b(f"{hero.id}/{description}".encode(), digest_size=6).hexdigest()
    name = description.partition(",")[0].strip() or description
    return state.find(Person, person_id) or Person(
        id=person_id, name=name, role=PersonRole.CIVILIAN, hero_id=hero.id
    )
