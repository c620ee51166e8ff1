"""Resolves every test and logs it."""
