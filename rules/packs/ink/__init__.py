"""What a pack of Blood & Ink holds, and how the editor lays it out."""
