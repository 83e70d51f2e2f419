"""The cards and modals of the city."""
