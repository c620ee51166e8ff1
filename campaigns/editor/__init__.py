"""The Dean’s editor of the campaign’s pack."""
