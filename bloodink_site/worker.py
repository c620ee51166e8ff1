"""Where each process of `--workers` begins."""

import django


def application() -> object:
    django.setup()
    from bloodink_site.server import Application  # It imports models, which need the set-up above.

    return Application()
