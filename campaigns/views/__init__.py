"""A view reads a form, calls an action and draws what is there now."""
