"""Sessions, days, hours and scenes, and the XP that a session awards."""
