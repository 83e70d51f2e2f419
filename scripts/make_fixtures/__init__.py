"""Record a release's stored formats and Discord interface, for the tests in tests/released.

Run `python -m scripts.make_fixtures RELEASE` on the commit that is released. It writes
tests/fixtures/RELEASE, and refuses to overwrite that directory, because newer code cannot
reproduce the files that the release's hosts have.
"""
