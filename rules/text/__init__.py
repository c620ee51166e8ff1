"""Text that saves as it is typed, and merging two writers’ changes to it."""
