"""The real settings, with dice that a test can load."""

from bloodink_site.settings import *  # noqa: F403

DICE = "tests.dice.LoadedDice"
SURPRISE_SEED = 1
