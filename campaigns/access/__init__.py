"""Who may reach a campaign: the gate, invites and Seats."""
