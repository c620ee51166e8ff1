"""How Blood & Ink plugs into the shared table."""
