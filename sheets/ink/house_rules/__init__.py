"""Setting a campaign’s house rules."""
