"""Benchmarks and fault tests, which run the bot's process against a fake Discord server."""
