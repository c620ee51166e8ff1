"""User accounts. A name is enough; a username and password are optional."""
