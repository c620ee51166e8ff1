"""Transactions and precompiled queries, alike on SQLite and PostgreSQL."""
