"""Dice that replace the server's in tests, and show the faces that a test chooses."""

from collections import deque

faces = deque()


class LoadedDice:
    """Shows the faces that a test has loaded and, once those run out, 2s, which never explode."""

    typed = False

    @property
    def house(self):
        return self

    def roll(self, sides, label):
        face = faces.popleft() if faces else min(2, sides)
        assert face <= sides, f"{face} was loaded for {label}, which is a d{sides}"
        return face


def load(*loaded):
    faces.clear()
    faces.extend(loaded)
