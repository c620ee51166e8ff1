"""The real settings, and one more route."""

from bloodink_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.urls"
