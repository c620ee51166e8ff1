"""The Markdown of the Chronicle’s pages, with [[links]] between them."""
