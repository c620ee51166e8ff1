"""Reading and undoing cards, and rolling free dice."""
