"""The campaign export format, with its streaming reader and writer."""
