"""Importing a folder of Markdown notes into the Chronicle, and exporting it as one."""
