"""Gutterpunk's cards and modals."""
