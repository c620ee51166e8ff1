"""The verbs of Blood & Ink. Each is one entry in the log."""
