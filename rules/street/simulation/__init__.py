"""Simulate whole campaigns with the real rules, and fixed policies for the players and the GM."""
