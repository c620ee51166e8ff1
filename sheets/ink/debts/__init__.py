"""Debts between Scholars and other people (rules D1 and D2)."""
