"""The rules engine, content packs, and the Table with its log."""
