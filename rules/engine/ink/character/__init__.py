"""A Scholar’s tracks, and what moves them outside a test."""
