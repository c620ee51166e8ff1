"""Taking and using Pigmentations, and a Class’s tree of them."""
