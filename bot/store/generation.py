"""Create the token that distinguishes a restored database from the one that it replaced."""

import secrets
import string

GENERATION_NOTE = "generation"
GENERATION_ALPHABET = string.ascii_lowercase + string.digits
GENERATION_LENGTH = 4


def create_generation() -> str:
    return "".join(secrets.choice(GENERATION_ALPHABET) for _ in range(GENERATION_LENGTH))
