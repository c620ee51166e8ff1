"""A test: its dice, its total, what it costs and gives, and its amendments."""
