"""Saving text as it is typed, on any kind of row."""
