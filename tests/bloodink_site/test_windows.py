"""What Windows reports and needs, as far as another system can try it."""

import io
import socket
from pathlib import Path

import ifaddr
import pytest
from packaging.requirements import Requirement

from bloodink_site import listeners, subcommands
from bloodink_site.command import main
from bloodink_site.hosting.lan import lan_address

ROOT = Path(__file__).parents[2]


def connect(monkeypatch, addresses):
    adapters = [
        ifaddr.Adapter("{846EE342-7039-11DE-9D20-806E6F6E6963}", name, [ifaddr.IP(ip, 24, "")])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter #2",
        "Microsoft Wi-Fi Direct Virtual Adapter",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "OpenVPN Data Channel Offload",
    ],
)
def test_a_virtual_adapter_is_known_by_its_description(monkeypatch, virtual):
    connect(monkeypatch, {virtual: "192.168.56.2", "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23"})
    assert lan_address() == "10.0.0.23"


def test_an_unknown_adapter_that_is_its_own_gateway_comes_second(monkeypatch):
    connect(monkeypatch, {"Emulator": "192.168.1.1", "Realtek PCIe GbE": "192.168.178.20"})
    assert lan_address() == "192.168.178.20"


def test_the_qr_code_is_printed_to_a_cp1252_pipe(monkeypatch, settings):
    settings.LAN_ADDRESS = "192.168.1.20"
    for step in ("lock_database", "prepare", "serve"):
        monkeypatch.setattr(subcommands.server, step, lambda *_: None)
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr("sys.stdout", pipe)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setattr(listeners, "listen", lambda *_: listener)
        main([])
    printed = pipe.buffer.getvalue().decode()
    assert all(each in printed for each in ("http://192.168.1.20:", "█▀", "Ctrl-C"))


@pytest.mark.parametrize("lock", ["requirements.txt", "requirements-dev.txt"])
@pytest.mark.parametrize(
    ("system", "machine", "is_wanted"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_psycopg_binary_is_left_out_only_where_it_has_no_wheel(lock, system, machine, is_wanted):
    [line] = [each for each in (ROOT / lock).read_text().splitlines() if "psycopg-binary" in each]
    environment = {"sys_platform": system, "platform_machine": machine}
    assert Requirement(line).marker.evaluate(environment) == is_wanted
