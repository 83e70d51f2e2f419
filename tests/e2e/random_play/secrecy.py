"""Invariant: no secret reaches a public message, or a member who may not read it."""

from rules.street.bad_guys import BadGuy
from rules.street.city.npcs import CityNpc
from rules.street.traits import Trait
from tests.e2e.random_play.commands import list_modal_fields

GM_NOTES = "xyzzy"  # written with the GM's permissions, so a member never reads it
MEMBER_NOTES = "plugh"  # written by a member, so a member reads it only while there is no GM


def extract_content(captured):
    """Return the text of a card, or of a modal without its unselected options."""
    fields = [
        field | {"options": [o for o in field.get("options", ()) if o.get("default")]}
        for field in list_modal_fields(captured)
    ]
    return f"{captured.components} {fields}"


class SecrecyChecker:
    def __init__(self):
        self.public_traits = {Trait.TOUGH, Trait.GANG}  # these also occur as ordinary words
        self.unrestricted_traits = set()

    def observe_snapshot(self, snapshot):
        for foe in snapshot.select_documents(BadGuy).values():
            self.public_traits.update(foe.revealed)
            if not foe.is_restricted:
                self.unrestricted_traits.update(foe.traits)
        for draft in map(repr, snapshot.drafts.values()):
            if "is_unrestricted=True" in draft:
                self.unrestricted_traits.update(t for t in Trait if repr(t) in draft)

    def check_content(self, content, *, may_read_unrestricted, submitted_content=""):
        """Assert that `content` has no secret, unless it echoes `submitted_content`."""
        secrets = {GM_NOTES, MEMBER_NOTES, *Trait} - self.public_traits
        if may_read_unrestricted:
            secrets -= {MEMBER_NOTES, *self.unrestricted_traits}
        leaked = [s for s in secrets if s in content and s not in submitted_content]
        assert not leaked, content

    def check_suggestions(self, suggestions, state, *, has_gm):
        self.check_content(str(suggestions), may_read_unrestricted=not has_gm)
        hidden = (
            d for d in state.list_all(CityNpc) if not d.is_known and (has_gm or d.is_restricted)
        )
        leaked = [d.name for d in hidden if any(d.name in text for text in suggestions)]
        assert not leaked, suggestions
