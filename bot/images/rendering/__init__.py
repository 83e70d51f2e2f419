"""The Pillow code. It is imported on the first render, so that startup does not load Pillow."""
