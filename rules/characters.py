"""The base class of player characters, and the changes to their ownership and active status."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import field

from rules.documents import NamedDocument
from rules.errors import ActionError
from rules.events import EventType
from rules.state import StateReader, StateTransaction
from rules.types import Snowflake, replace


class Character(NamedDocument):
    NOUN: ClassVar[str] = "character"
    LIMIT: ClassVar[int] = 200

    owner: Snowflake | None = None
    """The id of the user who plays it. None for an imported character until it is claimed."""
    is_active: bool = field(name="seated", default=False)
    """Whether its owner's commands use this character by default."""
    is_retired: bool = field(name="retired", default=False)
    is_dead: bool = field(name="dead", default=False)
    author: Snowflake | None = None
    """The user who created it. None if it was imported, or if that user has been erased."""

    def list_tags(self) -> Iterable[str]:
        if self.author is not None:
            yield f"author:{self.author}"
        if self.owner is not None:
            yield f"owner:{self.owner}"
            if self.is_active:
                yield f"seat:{self.owner}"

    @property
    def user_id(self) -> int | None:
        return self.owner

    @property
    def erased_with(self) -> int | None:
        """The user whose erasure deletes it: its author, unless another user plays it."""
        return self.author if self.owner in (None, self.author) else None


def find_active_character[C: Character](state: StateReader, kind: type[C], user: int) -> C | None:
    return state.find_by_tag(kind, f"seat:{user}")


def list_owned_characters[C: Character](state: StateReader, kind: type[C], user: int) -> list[C]:
    return state.list_by_tag(kind, f"owner:{user}")


def add_character[C: Character](state: StateTransaction, character: C, author: int) -> C:
    """Add `character` to the campaign as the active character of `author`."""
    added = activate_character(state, replace(character, author=author), author)
    state.record_event(f"{added.name} joins the campaign.", added, event_type=EventType.DEBUT)
    return added


def activate_character[C: Character](state: StateTransaction, character: C, user: int) -> C:
    """Make `character` the active character of `user`, and deactivate the previous one."""
    current = find_active_character(state, type(character), user)
    if current and current.id != character.id:
        state.put(replace(current, is_active=False))
    return state.put(replace(character, owner=user, is_active=True, is_retired=False))


def deactivate_character[C: Character](
    state: StateTransaction, character: C, *, is_retired: bool
) -> C:
    """Deactivate `character`. If it was active, activate another playable one of its owner."""
    deactivated = state.put(replace(character, is_active=False, is_retired=is_retired))
    if character.is_active and character.owner is not None:
        owned = list_owned_characters(state, type(character), character.owner)
        playable = (c for c in owned if not (c.is_retired or c.is_dead or c is deactivated))
        if replacement := next(playable, None):
            activate_character(state, replacement, character.owner)
    return deactivated


def switch_character[C: Character](state: StateTransaction, character: C, user: int) -> C:
    """Activate `character` for `user`, and record the switch or the claim."""
    description = "is claimed" if character.owner is None else "takes the spotlight"
    state.record_event(f"{character.name} {description}.", character)
    return activate_character(state, character, user)


def retire_character[C: Character](state: StateTransaction, character: C) -> C:
    state.record_event(f"{character.name} retires.", character, event_type=EventType.RETIRED)
    return deactivate_character(state, character, is_retired=True)


def assign_character[C: Character](state: StateTransaction, character: C, user: int | None) -> C:
    """Set the owner to `user`, and activate `character` if that user has no active one."""
    deactivated = deactivate_character(state, character, is_retired=character.is_retired)
    assigned = state.put(replace(deactivated, owner=user))
    state.record_event(f"{character.name} changes hands.", character)
    if user is None or find_active_character(state, type(assigned), user) or assigned.is_retired:
        return assigned
    return activate_character(state, assigned, user)


def remove_character(state: StateTransaction, character: Character) -> None:
    """Delete `character`, which must be retired."""
    if not character.is_retired:
        raise ActionError(f"{character.name} is still in play. Retire them first.")
    state.delete(character)
    state.record_event(f"{character.name} is struck from the roster.", character)
