"""Reading the Chronicle: permissions, Markdown, links, search and recaps."""
