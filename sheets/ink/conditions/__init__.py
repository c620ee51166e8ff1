"""Conditions: named statuses that the Dean gives, which may change tests."""
