"""How Blood & Salt plugs into the shared table."""
