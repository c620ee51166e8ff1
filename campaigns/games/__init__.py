"""The interface that a game fills in, and how each of the two games fills it."""
