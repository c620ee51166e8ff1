"""Blood & Ink's actions. Each runs in one transaction and makes one entry in the log."""
