"""Use cases of the city: neighborhoods, NPCs, turf, incidents and patrol previews."""
