"""Keeps every screen in step with its Table."""
