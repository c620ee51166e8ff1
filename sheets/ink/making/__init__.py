"""Making a Scholar, and spending XP."""
