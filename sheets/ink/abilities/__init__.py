"""Affinities and Synthesis features, on a card and on the sheet."""
