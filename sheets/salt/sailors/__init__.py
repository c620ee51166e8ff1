"""Making a sailor, their sheet and ties, and their fate."""
