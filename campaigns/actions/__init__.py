"""Starting a campaign, and who sits at it."""
