"""Actions that are the same in both games."""
