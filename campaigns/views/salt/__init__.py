"""The views that only Blood & Salt has."""
