"""URLs and QR codes that are meant to be opened on another device."""

from dataclasses import dataclass

import segno
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from campaigns.access import reach

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class ShareLink:
    url: str
    # True when only this computer can open it.
    local: bool
    # Whether a host's page can change who may open it, and whether this browser may go there.
    has_host_page: bool = False
    is_host: bool = False
    # True for a quick tunnel's, which ends with the tunnel.
    is_temporary: bool = False

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.url, error="m")
        svg = code.svg_inline(omitsize=True, dark="#14110F", light="#FBF7EC", title="QR code")
        return mark_safe(svg)


def share_link(request: HttpRequest, path: str) -> ShareLink:
    """It uses the address that reaches furthest, even when the Dean browses localhost."""
    host, port = split_domain_port(request.get_host())
    tunnel, local = reach.present.tunnel, host in (*LOOPBACK_HOSTS, "0.0.0.0")
    if tunnel:
        url, local = f"https://{tunnel.host}{path}", False
    elif local and (address := reach.lan_address()):
        url, local = f"http://{address}:{port or 80}{path}", False
    else:
        url = request.build_absolute_uri(path)
    return ShareLink(
        url,
        local,
        has_host_page=reach.present.host_cookie is not None,
        is_host=reach.is_host(request),
        is_temporary=bool(tunnel and not tunnel.lasts),
    )
