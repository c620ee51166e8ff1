"""Adding several people, with their portraits, in one form."""
