"""How a request has reached this server."""

from django.conf import settings
from django.http import HttpRequest


def is_lasting_https(request: HttpRequest) -> bool:
    """Whether its address is HTTPS, and will be the same next time. Push and offline need that."""
    return bool(settings.HTTPS) and request.is_secure()
