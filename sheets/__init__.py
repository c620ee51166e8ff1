"""Scholars: their sheets, and what they do."""
