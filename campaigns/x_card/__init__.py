"""The X-card, with which anyone can pause the table (rule Z8)."""
