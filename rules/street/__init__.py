"""Street Level: costumed vigilantes, working their way up to the Kingpin."""
