"""The rules of the games. This package is stateless and uses no Discord API, SQL or clock."""
