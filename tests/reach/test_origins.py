"""Where a request is taken to come from, and what follows from the present reach."""

import pytest
from django.test import RequestFactory

from bloodink_site.host_page.secret import is_page_allowed
from bloodink_site.tunnels.outside import mark_origin
from campaigns.access import reach

TUNNEL_PORT = 40000


def marked(client="127.0.0.1", server=("127.0.0.1", 8000), **headers):
    headers = {"host": "localhost:8000"} | headers
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "scheme": "http", "client": (client, 1), "server": server}
    return mark_origin(scope | {"headers": pairs}, TUNNEL_PORT)


@pytest.mark.parametrize(
    ("forwarded_for", "address"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("2001:db8::1", "2001:db8::1"),
        ("unknown", "127.0.0.1"),
    ],
)
def test_limits_count_the_address_that_the_tunnel_added(forwarded_for, address):
    scope = marked(server=("127.0.0.1", TUNNEL_PORT), x_forwarded_for=forwarded_for)
    assert scope["client"][0] == address


def test_a_phone_on_the_lan_is_not_believed_about_its_address():
    claims = {"x_forwarded_for": "203.0.113.9", "x_forwarded_proto": "https"}
    scope = marked("192.0.2.8", ("192.0.2.7", 8000), **claims)
    assert (scope["client"][0], scope["scheme"], scope[reach.OUTSIDE]) == (
        "192.0.2.8",
        "http",
        True,
    )


@pytest.mark.parametrize("lasts", [True, False])
def test_only_a_lasting_tunnel_is_lasting_https(monkeypatch, lasts):
    monkeypatch.setattr(reach.present, "tunnel", reach.TunnelAddress("a.example", lasts))
    request = RequestFactory().get("/", secure=True, **{"asgi.scope": marked(host="a.example")})
    assert reach.is_lasting_https(request) == lasts
    assert not reach.is_lasting_https(RequestFactory().get("/"))
    assert reach.public_address() == "https://a.example"


def test_the_public_address_of_a_club_is_its_first_plain_name(settings):
    settings.HOST_NAMES = [".example.org", "club.example.org"]
    assert reach.public_address() == ""
    settings.HTTPS = True
    assert reach.public_address() == "https://club.example.org"


def test_the_hosts_page_is_off_on_a_server_for_others(settings):
    assert not is_page_allowed(None, 1)
    settings.HOST_NAMES = []
    assert is_page_allowed(None, 1)
    assert not is_page_allowed("127.0.0.1", 1)
    assert not is_page_allowed(None, 2)
    settings.HTTPS = True
    assert not is_page_allowed(None, 1)
