"""The index of the pages' names, links and words."""
