"""Views. Each reads a form, calls an action and renders the result."""
