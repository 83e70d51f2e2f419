"""The spy game's journal event types."""

from enum import StrEnum


class SpyEventType(StrEnum):
    """Values of `Event.event_type`. They are stored, so they never change."""

    CANCELED = "canceled"
    DRAMA = "drama"
    EXPIRED = "expired"
    REVOKED = "revoked"
