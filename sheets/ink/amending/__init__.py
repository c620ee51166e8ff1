"""Changing a test after its roll (rule T7)."""
