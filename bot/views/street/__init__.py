"""Street Level's cards."""
