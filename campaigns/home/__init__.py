"""The front page, and starting, archiving and deleting a campaign."""
