"""Blood & Ink at the table, with a folder for each feature."""
