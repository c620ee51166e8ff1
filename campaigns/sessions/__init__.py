"""Starting and ending sessions, recaps and session zero."""
