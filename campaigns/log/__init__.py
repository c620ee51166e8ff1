"""Reading and undoing cards, and adding remarks, whispers and free dice."""
