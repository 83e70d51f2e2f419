"""The caller, the campaign contexts, and their permission checks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.store.models import Campaign, Revision
from bot.store.store import Store
from rules.characters import Character
from rules.documents import Document, Draft
from rules.errors import ActionError
from rules.events import Event
from rules.house_rules import is_auto_gm_running
from rules.state import RestrictedSecretError, StateReader, StateTransaction
from rules.types import FrozenStruct


class Caller(FrozenStruct):
    server_id: int
    channel_id: int
    user_id: int
    parent_id: int | None = None
    """The id of the parent channel, if `channel_id` is a thread or forum post."""
    role_ids: frozenset[int] = frozenset()
    can_manage_server: bool = False
    interaction_id: int | None = None

    def is_gm_of(self, campaign: Campaign) -> bool:
        """Return whether the caller has the GM's permissions in `campaign`."""
        return (
            self.can_manage_server
            or self.user_id == campaign.gm_user_id
            or campaign.gm_role_id in self.role_ids
        )

    def require_channel(self) -> int:
        """Return `channel_id`. It is 0 if Discord left out the interaction's `channel` field."""
        if not self.channel_id:
            raise ActionError("Discord did not say which channel that came from. Try again.")
        return self.channel_id

    def require_manager(self, action_description: str) -> None:
        if not self.can_manage_server:
            raise ActionError(
                f"Only someone with Manage Server can {action_description}. Ask an admin."
            )


@dataclass(slots=True)
class ReadContext:
    """Read-only campaign state and the permissions of `caller`, for views and autocomplete."""

    caller: Caller
    campaign: Campaign
    state: StateReader
    entry_number: int
    """The journal entry number that this action gets if it changes anything."""
    events: Sequence[Event] = field(default=(), kw_only=True)
    """What the action has recorded so far."""

    def __post_init__(self) -> None:
        self.state.has_gm = self.campaign.has_gm
        self.state.hides_restricted = not self.is_gm
        self.state.hides_unrestricted = not self.is_gm and is_auto_gm_running(self.state)

    @property
    def is_gm(self) -> bool:
        return self.caller.is_gm_of(self.campaign)

    def can_play(self, character: Character) -> bool:
        return character.owner == self.caller.user_id or self.is_gm

    def can_referee(self, character: Character | None = None) -> bool:
        """Return whether the caller may make GM decisions, about `character` if it is given.

        In a campaign without a GM, every player may, except about another player's character.
        """
        if self.is_gm:
            return True
        return not self.campaign.has_gm and (character is None or self.can_play(character))

    def require_player(self, character: Character) -> None:
        if not self.can_play(character):
            raise ActionError(
                f"{character.name} is someone else's character. "
                "Only their player or the GM can do that."
            )

    def require_referee(self, action_description: str, character: Character | None = None) -> None:
        if self.can_referee(character):
            return
        if character and not self.campaign.has_gm:
            self.require_player(character)
        raise ActionError(f"Only the GM can {action_description}. Ask them.")

    def require_gm(self, action_description: str) -> None:
        """Raise unless the caller is a GM or an admin, even if the campaign has no GM."""
        if not self.is_gm:
            raise ActionError(
                f"Only the GM, or someone with Manage Server, can {action_description}."
            )

    def require_secret_access(
        self, action_description: str, *documents: Document, alternative: str = ""
    ) -> None:
        """Raise unless the caller may read and destroy the secrets of all `documents`."""
        self.require_referee(action_description)
        if not all(map(self.state.can_read_secrets, documents)):
            raise RestrictedSecretError(action_description, alternative)


@dataclass(slots=True)
class ActionContext(ReadContext):
    """A writable context. Changes to `transaction` are committed unless the action raises."""

    transaction: StateTransaction
    store: Store
    revision: Revision | None = None
    """Set if this action undoes, redoes or overrules earlier journal entries."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.transaction.is_unrestricted = not (self.is_gm or self.campaign.has_gm)
        self.transaction.has_gm = self.campaign.has_gm
        self.events = self.transaction.events

    @property
    def reader(self) -> ReadContext:
        """A read-only context over this action's changes, for a view."""
        return ReadContext(
            self.caller,
            self.campaign,
            self.state,
            self.entry_number,
            events=self.transaction.events,
        )

    def find_draft[D: Draft](self, kind: type[D]) -> D | None:
        """Return the caller's draft of type `kind`, if any."""
        return self.transaction.find(kind, str(self.caller.user_id))
