"""The /city command group, and the buttons of incidents and patrol previews."""
