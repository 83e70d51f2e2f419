"""Campaign state as one action sees it: committed documents overlaid with uncommitted changes.

Rules never modify the `DocumentIndex`. They put frozen documents in a `StateTransaction`, and
its owner either commits all of the changes or discards them.
"""

from rules.state.reader import StateReader
from rules.state.transaction import RESTRICTION_REMEDY, RestrictedSecretError, StateTransaction

__all__ = ["RESTRICTION_REMEDY", "RestrictedSecretError", "StateReader", "StateTransaction"]
