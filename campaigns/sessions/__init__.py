"""Starting and ending sessions and scenes, recaps and session zero."""
