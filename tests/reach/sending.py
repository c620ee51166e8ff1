"""Sending the outbox without the server's threads."""

from campaigns.notify import sender


def send_due():
    """Send all that is due, on this thread. Return how many attempts were made."""
    attempts = 0
    while message := sender._take_next():
        sender._send(message)
        attempts += 1
    return attempts
