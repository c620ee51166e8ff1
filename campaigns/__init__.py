"""Campaigns: who sits at a Table, the pages that they see, and keeping those live."""
