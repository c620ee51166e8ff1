"""A page's folder, tags and aliases, which are the Dean's until they are shown."""
