"""Who is in the party: Scholars join it, change player and meet their fate."""
