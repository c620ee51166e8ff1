"""Which release of the static files this server has."""

from django.contrib.staticfiles.storage import staticfiles_storage


def static_version() -> str:
    """It changes when any static file does."""
    return getattr(staticfiles_storage, "manifest_hash", "")
