"""What the crew and the GM do."""
