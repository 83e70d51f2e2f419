"""The health check: a heartbeat file that the bot touches while it is operational."""

import time
from pathlib import Path

from bot.config import Settings

HEARTBEAT_INTERVAL_SECONDS = 3.0
HEARTBEAT_TIMEOUT_SECONDS = 30.0


def get_heartbeat_path(settings: Settings) -> Path:
    shard = f"-{min(settings.shard_ids)}" if settings.shard_ids else ""
    return settings.data_dir / f"pulse{shard}"


def is_healthy(settings: Settings) -> bool:
    try:
        age = time.time() - get_heartbeat_path(settings).stat().st_mtime
    except OSError:
        return False
    return age < HEARTBEAT_TIMEOUT_SECONDS
