"""Telling people who are away from the table, through outside services that start off."""
