"""Posts and whispers, and what each Seat has read of them."""
