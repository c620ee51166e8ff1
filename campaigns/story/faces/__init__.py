"""Portraits, and silhouettes for those who have none."""
