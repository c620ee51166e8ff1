"""Looking after the data folder: start-up checks, backups, restores and hourly jobs."""
