"""The log: the one write path, cards, undo and the search index."""
