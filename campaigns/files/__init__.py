"""Campaigns and characters as files. docs/formats.md describes them."""
