"""Attacks, harm, Foes and the order of turns."""
