"""A player’s copy of their sheet, the rules and what they know, which needs no server."""
