"""Rolling a test, from the chips in the tray to its card."""
