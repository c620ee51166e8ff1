"""A page’s earlier versions: saving, restoring and erasing them."""
