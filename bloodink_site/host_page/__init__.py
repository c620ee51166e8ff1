"""The host’s page: who can reach the table, its backups, and quitting."""
