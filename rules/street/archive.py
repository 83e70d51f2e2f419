"""Add bad guys, archiving the oldest finished one when the campaign is at `BadGuy.LIMIT`.

The archived document is deleted, so memory stays bounded. Its journal entries remain under its id.
One more event records that id under a key derived from the name, so a name lookup uses an index.
"""

from collections.abc import Sequence
from hashlib import blake2b

from rules.documents import NamedDocument
from rules.errors import ActionError
from rules.events import Event
from rules.formatting import format_list
from rules.names import find_free_name, fold_name
from rules.state import StateReader, StateTransaction
from rules.street import ladder
from rules.street.bad_guys import FATE_LABELS, BadGuy
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.npcs import CityNpc
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll


def compute_name_key(name: str) -> str:
    """Return the subject id of the archive events for `name`. Journals and exports store it."""
    return blake2b(fold_name(name).encode(), digest_size=10).hexdigest()


def find_archived_subject(event: Event) -> NamedDocument | None:
    """Return the id and name of the bad guy that `event` archived, or None for another event."""
    if event.event_type != StreetEventType.ARCHIVE or not event.subject_ids or event.name is None:
        return None
    return NamedDocument(id=event.subject_ids[0], name=event.name)


def add_bad_guy(state: StateTransaction, foe: BadGuy) -> BadGuy:
    """Store `foe`. Raise `ActionError` if it claims a slot that another bad guy holds."""
    if foe.holds_slot and foe.rung:
        rung = ladder.RUNGS[foe.rung]
        occupant = ladder.find_occupant(state, rung)
        if occupant and occupant.id != foe.id:
            raise ActionError(
                f"{occupant.name} holds the slot of the {ladder.format_rung_name(state, rung)}. "
                "The GM can empty it with /gm slot."
            )
    ensure_capacity(state, foe)
    return state.put(foe)


def find_unused_name(state: StateTransaction, names: Sequence[str]) -> str:
    """Return one of `names` at random that no bad guy has, with a numeric suffix if necessary."""
    shuffled = state.dice.sample(names, len(names))
    return find_free_name(shuffled, lambda name: state.find_by_name(BadGuy, name))


def announce_bad_guy(state: StateTransaction, foe: BadGuy) -> BadGuy:
    """Store `foe`, and record a public event with its name and trade."""
    foe = add_bad_guy(state, foe)
    state.record_event(
        f"{foe.name}, {ladder.get_trade(state, foe)}.",
        foe,
        heading="Word on the street",
        event_type=StreetEventType.NAMED,
    )
    move_events_last(state)
    return foe


def ensure_capacity(state: StateTransaction, new_foe: NamedDocument) -> None:
    """Archive bad guys until `new_foe` fits. If none qualifies, `state.put` raises an error."""
    max_count = len(state.get_name_index(BadGuy)) + len(state.changes)
    if max_count < BadGuy.LIMIT or state.find(BadGuy, new_foe.id):
        return
    # The scan has its own read set, so that only an archived bad guy can block an undo.
    scan_state = StateReader(state.index, state.changes)
    while len(scan_state.list_all(BadGuy)) >= BadGuy.LIMIT:
        if (foe := _select_candidate(scan_state, new_foe)) is None:
            return
        _archive_bad_guy(state, foe)


def move_events_last(state: StateTransaction) -> None:
    """Reorder `state.events` so that an archive event is not the entry's headline."""
    state.events.sort(key=lambda event: event.event_type == StreetEventType.ARCHIVE)


def _select_candidate(state: StateReader, new_foe: NamedDocument) -> BadGuy | None:
    """Return the earliest defeated bad guy that nothing depends on, or else an escaped one."""
    targets = (roll.parameters.target for roll in state.list_by_tag(Roll, "waiting"))
    excluded_ids = {target.bad_guy_id for target in targets if target}
    excluded_ids.update(id_ for kind, id_ in state.changes if kind is BadGuy)
    candidates = [
        foe
        for folded_name, foe in state.get_name_index(BadGuy).items()
        if _is_finished(foe) and foe.id not in excluded_ids and folded_name != new_foe.folded_name
    ]
    candidates.sort(key=lambda foe: (foe.is_at_large, foe.bust, foe.id))
    return next((foe for foe in candidates if not _is_referenced(state, foe)), None)


def _is_finished(foe: BadGuy) -> bool:
    if foe.notes or foe.holds_slot or foe.is_kingpin or foe.scene:
        return False
    return not foe.is_at_large or (foe.met and not foe.found)


def _is_referenced(state: StateReader, foe: BadGuy) -> bool:
    return bool(
        state.list_by_tag(Neighborhood, f"holder:{foe.id}")
        or state.list_by_tag(Hero, f"against:{foe.id}")
        or state.find_by_name(CityNpc, foe.name)
    )


def _archive_bad_guy(state: StateTransaction, foe: BadGuy) -> None:
    public_details = [
        ladder.get_trade(state, foe),
        *([f"rating {foe.rating}"] if foe.sized_up else []),
        *foe.known_traits,
        FATE_LABELS[foe.fate] if foe.fate else "at large",
    ]
    text = f"{foe.name} ({', '.join(public_details)}) is archived in /journal."
    subject_ids = (foe.id, compute_name_key(foe.name))
    state.events.append(
        Event(text=text, subject_ids=subject_ids, event_type=StreetEventType.ARCHIVE, name=foe.name)
    )
    if not foe.sized_up or foe.known_traits != foe.traits:
        secret_details = f"rating {foe.rating}, {format_list(foe.traits) or 'no traits'}"
        state.record_event(
            f"{secret_details}.",
            foe,
            heading=f"The last file on {foe.name}",
            event_type=StreetEventType.ARCHIVE,
            is_secret=True,
        )
    state.delete(foe)
