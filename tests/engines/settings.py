"""The browser tests' settings, with the tests' own scripts at the top of every page."""

from tests.browser.settings import *  # noqa: F403
from tests.browser.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "tests.engines.script_injection.preload_scripts"]
