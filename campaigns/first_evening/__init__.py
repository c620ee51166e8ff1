"""Help for a newcomer: a Dean's list of first steps, a demo's hints, and asking before spoilers."""
