"""The browser tests' settings, with the tests' own scripts at the top of every page."""

from tests.browser.harness.settings import *  # noqa: F403
from tests.browser.harness.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "tests.engines.script_injection.preload_scripts"]
