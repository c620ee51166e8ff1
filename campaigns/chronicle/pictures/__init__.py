"""A page's own picture, and the pictures within its text."""
