"""The entry point of each server process."""

import gc

import django
from django.apps import apps
from django.urls import get_resolver


def application() -> object:
    django.setup()
    from bloodink_site.server import Application  # It imports models, which need the set-up above.

    made = Application()
    get_resolver().url_patterns  # noqa: B018 (it imports every view)
    # Migrating leaves copies of every model in Django's caches, which freezing would keep for ever.
    apps.clear_cache()
    gc.collect()
    # Collect garbage less often, and skip what is loaded by now: an action makes many objects.
    gc.freeze()
    gc.set_threshold(5_000)
    return made
