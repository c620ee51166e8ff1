"""Who a browser is. A name is enough; a username and password are optional."""
