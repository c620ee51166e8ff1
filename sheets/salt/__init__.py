"""Blood & Salt. It shares the Table and the log with Blood & Ink, and no mechanic."""
