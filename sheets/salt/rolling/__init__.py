"""Rolls for BLOOD or SALT, BLOODSALT, and what the GM puts to a player."""
