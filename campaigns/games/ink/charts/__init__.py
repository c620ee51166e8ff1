"""Charts of the Scholars’ tracks and dice over a campaign."""
