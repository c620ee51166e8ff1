"""Reading the Chronicle: what each Seat may see, find and follow."""
