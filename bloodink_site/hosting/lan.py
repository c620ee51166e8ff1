"""Finding this machine's LAN address from its network interfaces."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Home routers use the first range, and containers the last.
PREFERRED_NETWORKS = [
    IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
# Matched against `nice_name`. That is "vboxnet0" on Linux and macOS, and on Windows, where `name`
# is a GUID, it is "VirtualBox Host-Only Ethernet Adapter".
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|lxcbr|lxdbr|podman|vbox|vmnet|tun|utun|tap|wg|zt|bridge)"
    r"|virtual|vmware|hyper-v|loopback|vpn|tunnel|wintun|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Network:
    address: str
    adapter: str
    is_virtual: bool


def lan_address() -> str:
    """The address that phones are likeliest to reach, or "" if there is no network."""
    return next((each.address for each in networks()), "")


def networks() -> list[Network]:
    """The likeliest first."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(VIRTUAL_ADAPTER.search(adapter.nice_name))
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                unlikely = [address not in network for network in PREFERRED_NETWORKS]
                # An address ending in .1 is a router's, so that network is probably a virtual one.
                is_gateway = address.packed[-1] == 1
                candidates.append(
                    (is_virtual, unlikely, is_gateway, str(address), adapter.nice_name)
                )
    return [Network(address, name, virtual) for virtual, _, _, address, name in sorted(candidates)]
