"""A Scholar’s sheet: what each Seat sees of it, and editing it."""
