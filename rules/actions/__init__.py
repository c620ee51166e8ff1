"""What anyone does at a Table, whatever the game."""
