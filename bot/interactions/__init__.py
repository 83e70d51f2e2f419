"""The layer between discord.py and the cogs: routing, transactions, responses and errors."""
