"""The server's dice, in tests."""

from collections import deque

faces = deque()


class LoadedDice:
    """Shows the faces that a test has loaded and, once those run out, 2s, which never explode."""

    typed = False

    @property
    def house(self):
        return self

    def roll(self, sides, label):
        return faces.popleft() if faces else 2


def load(*loaded):
    faces.clear()
    faces.extend(loaded)
