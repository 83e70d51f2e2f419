"""Gutterpunk's journal event types."""

from enum import StrEnum


class GutterEventType(StrEnum):
    """Values of `Event.event_type`. They are stored, so they never change."""

    DEATH = "death"
    DEFEAT = "defeat"
    EDIT = "edit"
    EXPIRED = "expired"
    MIRACLE = "miracle"
    ROLL = "roll"
