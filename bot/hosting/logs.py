"""Configure logging to standard error, with secrets redacted."""

import logging
import re
from collections.abc import Iterable

from bot.config import Settings

LOG_FORMAT = "%(asctime)s %(levelname)-7s %(name)s: %(message)s"
# An interaction token in a Discord URL, or a password in a database URL.
URL_SECRET_PATTERN = re.compile(r"((?:webhooks|interactions)/\d+/)[\w.-]+|(://[^\s:/@]*:)\S+(?=@)")

EXPECTED_WARNINGS = re.compile("voice will NOT be supported|Guilds intent seems to be disabled")


class RedactingFormatter(logging.Formatter):
    """A formatter that redacts its output, including tracebacks and other libraries' records."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__(LOG_FORMAT, "%Y-%m-%d %H:%M:%S")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return URL_SECRET_PATTERN.sub(r"\1\2***", text)


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter([settings.token] if settings.token else []))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    logging.getLogger("bot").setLevel(level)
    # At debug, discord.py prints every payload: tokens, and user input.
    logging.getLogger("discord").setLevel(max(level, logging.INFO))
    logging.getLogger("discord.client").setLevel(max(level, logging.WARNING))
    hide_expected_warnings()


def hide_expected_warnings() -> None:
    """Drop discord.py's warnings about voice support and intents, which the bot does not use."""
    for name in ("discord.client", "discord.state"):
        logging.getLogger(name).addFilter(lambda record: not EXPECTED_WARNINGS.search(record.msg))
