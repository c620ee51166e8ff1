"""Where each process of `--workers` begins."""

import gc

import django
from django.urls import get_resolver


def application() -> object:
    django.setup()
    from bloodink_site.server import Application  # It imports models, which need the set-up above.

    made = Application()
    get_resolver().url_patterns  # noqa: B018 (it imports every view)
    # What is loaded by now stays for good, and an action makes thousands of short-lived objects.
    gc.freeze()
    gc.set_threshold(5_000)
    return made
