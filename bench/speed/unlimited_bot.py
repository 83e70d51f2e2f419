"""Run the bot with its rate limits raised, because the crawler repeats every image and export."""

import sys

from bot.cli import main
from bot.interactions import rate_limits
from rules.types import replace

if __name__ == "__main__":
    for limiter in (rate_limits.IMAGES, rate_limits.IMPORTS, rate_limits.EXPORTS):
        limiter.limit = replace(limiter.limit, per_user=sys.maxsize, per_server=sys.maxsize)
    main()
