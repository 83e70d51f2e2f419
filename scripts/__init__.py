"""Tools for those who work on the project. Run them from its root, with `python -m`."""
