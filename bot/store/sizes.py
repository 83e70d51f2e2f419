"""The unit and the display format of stored data sizes."""

MB = 2**20


def format_size(byte_count: float) -> str:
    return f"{byte_count / MB:,.1f} MB" if byte_count >= MB / 10 else f"{byte_count:,.0f} bytes"
