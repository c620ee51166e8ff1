"""Web Push: telling a player's own device that something waits."""
