"""The city: its neighborhoods, NPCs and turf, and the generation of patrols in it."""
