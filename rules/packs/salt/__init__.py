"""What a pack of Blood & Salt holds, and how the editor lays it out."""
