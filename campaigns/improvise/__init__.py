"""Improvising: ideas drawn from the pack's tables, and bringing them into play."""
