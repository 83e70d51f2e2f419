"""The use cases of the Simple Spy System."""
