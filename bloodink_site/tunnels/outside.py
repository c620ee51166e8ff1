"""Telling where each request came from, so that localhost, the LAN and a tunnel work at once."""

from contextlib import suppress
from ipaddress import ip_address

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from bloodink_site.listeners import LOOPBACK
from campaigns.access import reach
from campaigns.access.share_links import LOOPBACK_HOSTS
from campaigns.table.socket import Message

FORWARDING_HEADERS = (
    b"forwarded",
    b"x-forwarded-",
    b"x-real-ip",
    b"via",
    b"cf-connecting-ip",
    b"tailscale-",
)


def mark_origin(scope: Message, tunnel_port: int | None) -> Message:
    """The scope, marked as from outside, from this computer, or (the LAN) neither."""
    # Of a repeated header this keeps the last, which is the nearest proxy's.
    headers = dict(scope["headers"])
    domain, _ = split_domain_port(headers.get(b"host", b"").decode("latin-1"))
    own_address, own_port = scope.get("server") or ("", 0)
    is_loopback = own_address == LOOPBACK == (scope.get("client") or [""])[0]
    tunnel = reach.present.tunnel
    is_tunnelled = own_port == tunnel_port or bool(tunnel and domain == tunnel.host)
    if not (is_tunnelled or any(name.startswith(FORWARDING_HEADERS) for name in headers)):
        return {**scope, reach.THIS_COMPUTER: is_loopback and domain in LOOPBACK_HOSTS}

    scope = {**scope, reach.OUTSIDE: True}
    # A tunnel runs on this computer. A phone on the LAN could claim any address to dodge a limit.
    if is_loopback:
        if _last(headers, b"x-forwarded-proto") in ("https", "wss"):
            scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
        with suppress(ValueError):
            scope["client"] = (str(ip_address(_last(headers, b"x-forwarded-for"))), 0)
    return scope


class OutsideHttpsMiddleware(MiddlewareMixin):
    """Django's own settings for this are global, and would lock out localhost and the LAN."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        tunnel = reach.present.tunnel if reach.is_outside(request) else None
        if tunnel and request.headers.get("X-Forwarded-Proto") == "http":
            return HttpResponseRedirect(f"https://{tunnel.host}{request.get_full_path()}")
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if reach.is_outside(request) and request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


def _last(headers: dict[bytes, bytes], name: bytes) -> str:
    """A visitor can write the start of a list. The tunnel adds its end."""
    return headers.get(name, b"").decode("latin-1").rpartition(",")[2].strip().lower()
