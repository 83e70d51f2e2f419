"""The exception that rejects an action."""


class ActionError(Exception):
    """The action is rejected. The plain-text message gives the user the cause and a remedy."""
