"""Finding a page: the contents, the lists and the search box."""
