"""The Host header check, for both HTTP and the WebSocket."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, ValidationError
from django.core.validators import validate_ipv46_address
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin

from campaigns.access import reach
from campaigns.access.share_links import LOOPBACK_HOSTS


def check_host(request: HttpRequest) -> str:
    """Allow localhost, the configured names, the tunnel's and, for the room, IP addresses.

    Other names are refused, since another site could point its own at this machine (DNS rebinding).
    """
    host = request.get_host()
    domain, _ = split_domain_port(host)
    if validate_host(domain, [*LOOPBACK_HOSTS, *settings.HOST_NAMES]):
        return host
    if (tunnel := reach.present.tunnel) and domain == tunnel.host:
        return host
    if reach.is_room_open() and _is_ip(domain):
        return host
    raise DisallowedHost(host)


class AllowedHostsMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            # A load balancer checks health by IP address.
            if request.path != "/healthz":
                check_host(request)
        except DisallowedHost:
            return HttpResponseBadRequest(
                "This server does not answer to that address. Start it with --lan, "
                "or add the name to BLOODINK_HOSTS.",
                content_type="text/plain; charset=utf-8",
            )
        return None


def _is_ip(domain: str) -> bool:
    try:
        validate_ipv46_address(domain.strip("[]"))
    except ValidationError:
        return False
    return True
