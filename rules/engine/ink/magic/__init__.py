"""Spells, castings and Misspells."""
