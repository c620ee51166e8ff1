"""The cards of Blood & Ink: what they hold and say, and their buttons."""
