"""Exporting and importing campaigns and characters. docs/formats.md describes the files."""
