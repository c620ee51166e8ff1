"""Clocks: named counters of 2 to 12 segments that the Dean ticks."""
