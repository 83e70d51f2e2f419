"""The rules of Gutterpunk."""
