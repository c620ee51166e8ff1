"""Spells: gaining, changing and casting them."""
