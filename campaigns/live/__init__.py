"""Live updates, which keep every open page in step with its Table."""
