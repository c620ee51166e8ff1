"""Carries a Table's changes to every open page, and reads the Table once for all of them."""
