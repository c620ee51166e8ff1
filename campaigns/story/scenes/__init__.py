"""Scenes: where the story is, who is there, and cutting between several."""
