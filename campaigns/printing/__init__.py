"""Sheets and rules, laid out for paper."""
