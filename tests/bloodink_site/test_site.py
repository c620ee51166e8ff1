import ifaddr
import pytest
from django.db import OperationalError

from bloodink_site.hosting.lan import lan_address
from rules.models import Table


@pytest.mark.parametrize(
    ("host", "lan", "status"),
    [
        ("localhost:8000", False, 200),
        ("[::1]:8000", False, 200),
        ("192.0.2.7:8000", False, 400),
        ("192.0.2.7:8000", True, 200),
        ("rebound.example", True, 400),
        ("not a host", True, 400),
    ],
)
def test_only_known_hosts_are_served(db, client, settings, host, lan, status):
    settings.LAN = lan
    assert client.head("/", headers={"Host": host}).status_code == status


def test_healthz_answers_a_probe_by_address(db, client):
    assert client.get("/healthz", headers={"Host": "192.0.2.7:8000"}).status_code == 200


def test_healthz_fails_when_the_database_does(client, monkeypatch):
    def down():
        raise OperationalError

    monkeypatch.setattr(Table.objects, "exists", down)
    assert client.get("/healthz").status_code == 503


def test_the_policy_allows_no_inline_or_foreign_code(db, client):
    policy = client.get("/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("interfaces", "address"),
    [
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3"}, ""),
        ({"docker0": "172.17.0.1", "wlan0": "172.20.10.2"}, "172.20.10.2"),
        ({"eth0": "10.1.1.1", "wlan0": "192.168.1.20", "virbr0": "192.168.0.1"}, "192.168.1.20"),
    ],
)
def test_the_lan_address_is_the_likeliest_interface(monkeypatch, interfaces, address):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_address() == address
