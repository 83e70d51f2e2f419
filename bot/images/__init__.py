"""Render PNG images, in the style of a 1970s comic, from plain data."""
