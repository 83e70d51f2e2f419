"""Simple Spy System."""
