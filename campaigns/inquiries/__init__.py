"""Inquiries: Blood & Ink’s Find Cryptic Data (section C of the rules)."""
