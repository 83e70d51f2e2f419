"""The cards and modals of the Simple Spy System."""
