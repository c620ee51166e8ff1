"""Settings, the server, the `bloodink` command and accounts."""
