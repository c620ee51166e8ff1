"""The engine, the log and its write path, packs, and what every view at a table needs."""
