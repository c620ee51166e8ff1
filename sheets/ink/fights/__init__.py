"""Encounters, Foes, turns and Attacks."""
