"""Dice outside any test, typed as `2d6+1`, `4d6kh3` or `d20+4 to hit 2d6 damage`."""
