"""`python -m bot` is `street-level`."""

from bot.cli import main

main()
