"""The real settings, with dice that a test can load."""

import gc

from bloodink_site.settings import *  # noqa: F403

gc.set_threshold(50_000)  # For speed, as in tests/settings.py.

DISCORD_API = ""  # As in tests/settings.py.
DICE = "tests.support.dice.LoadedDice"
SURPRISE_SEED = 1
