"""Mirroring the Story to a Discord channel, through a webhook."""
