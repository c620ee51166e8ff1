"""Tokens, and the Dean’s hard moves (section K of the rules)."""
