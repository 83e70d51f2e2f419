"""The Discord bot: the layers between a Discord interaction and the rules."""
