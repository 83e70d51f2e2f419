"""Gutterpunk's use cases."""
