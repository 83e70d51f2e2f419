"""The fault suite, which injects failures while the bot's process is under load."""
