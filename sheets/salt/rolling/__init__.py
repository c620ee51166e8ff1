"""Rolls for BLOOD or SALT, BLOODSALT, and the GM’s calls and offered costs."""
