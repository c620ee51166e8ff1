"""URLs and QR codes that are meant to be opened on another device."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class ShareLink:
    url: str
    # True when only this computer can open it.
    local: bool

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.url, error="m")
        svg = code.svg_inline(omitsize=True, dark="#14110F", light="#FBF7EC", title="QR code")
        return mark_safe(svg)


def share_link(request: HttpRequest, path: str) -> ShareLink:
    """Under `--lan` it uses the LAN address, even when the Dean browses localhost."""
    host, port = split_domain_port(request.get_host())
    local = host in (*LOOPBACK_HOSTS, "0.0.0.0")
    if local and settings.LAN_ADDRESS:
        return ShareLink(f"http://{settings.LAN_ADDRESS}:{port or 80}{path}", local=False)
    return ShareLink(request.build_absolute_uri(path), local)
