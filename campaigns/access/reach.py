"""Who can reach this server just now, and how a request has reached it.

It starts from the settings. The host's page changes it, and that page is off with several workers,
so one process's memory is enough.
"""

from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

# The server sets these keys in a request's ASGI scope. One from the LAN has neither.
OUTSIDE, THIS_COMPUTER = "bloodink.outside", "bloodink.this_computer"


@dataclass(frozen=True)
class HostCookie:
    name: str
    value: str = field(repr=False)


@dataclass(frozen=True)
class TunnelAddress:
    host: str
    # Whether it will be the same the next time that the tunnel starts.
    lasts: bool


@dataclass
class Reach:
    # None leaves each of these two to the settings.
    is_room_open: bool | None = None
    lan_address: str | None = None
    tunnel: TunnelAddress | None = None
    # None when there is no host's page.
    host_cookie: HostCookie | None = None


present = Reach()


def is_room_open() -> bool:
    return bool(settings.LAN) if present.is_room_open is None else present.is_room_open


def lan_address() -> str:
    """The address that phones in the room are given, or "" if they have none."""
    return str(settings.LAN_ADDRESS) if present.lan_address is None else present.lan_address


def public_address() -> str:
    """The base URL that works from anywhere, with no final slash, or "" if there is none."""
    if tunnel := present.tunnel:
        return f"https://{tunnel.host}"
    # A name that starts with a dot, or is a star, is a pattern.
    names = [name for name in settings.HOST_NAMES if name[:1] not in ("", ".", "*")]
    return f"https://{names[0]}" if settings.HTTPS and names else ""


def is_outside(request: HttpRequest) -> bool:
    """Whether it came through a tunnel. Its address cannot tell, since a tunnel's is loopback."""
    return _is_marked(request, OUTSIDE)


def is_from_this_computer(request: HttpRequest) -> bool:
    """That alone does not make it the host's: another user or program here can send one too."""
    return _is_marked(request, THIS_COMPUTER)


def is_host(request: HttpRequest) -> bool:
    """Whether this browser has opened the host's page during this run."""
    cookie = present.host_cookie
    if not (cookie and is_from_this_computer(request)):
        return False
    return constant_time_compare(request.COOKIES.get(cookie.name, ""), cookie.value)


def is_lasting_https(request: HttpRequest) -> bool:
    """Whether its address is HTTPS, and will be the same next time. Push and offline need that."""
    if not request.is_secure():
        return False
    tunnel = present.tunnel
    return bool(settings.HTTPS or (tunnel and tunnel.lasts and is_outside(request)))


def _is_marked(request: HttpRequest, key: str) -> bool:
    scope = getattr(request, "scope", None) or request.META.get("asgi.scope", {})
    return bool(scope.get(key))
