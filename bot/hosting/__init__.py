"""The long-running process: start-up, shutdown, logging, health checks and backups."""
