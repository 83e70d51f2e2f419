"""Build messages and modals from results. Views do not change state or send anything."""
