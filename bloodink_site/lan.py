"""This machine's address on the room's network, read from its interfaces."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Home routers hand out the first of these, and containers the last.
LIKELIEST_FIRST = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Matched against `nice_name`. That is "vboxnet0" on Linux and macOS, and on Windows, where `name`
# is a GUID, it is "VirtualBox Host-Only Ethernet Adapter".
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxcbr|lxdbr|podman|vbox|vmnet|tun|utun|tap|wg|zt|bridge)"
    r"|virtual|vmware|hyper-v|loopback|vpn|tunnel|wintun|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


def lan_address() -> str:
    """Empty if the machine is on no network."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                unlikely = [address not in network for network in LIKELIEST_FIRST]
                # On a real network the router is .1. On one that this machine made, it is.
                is_gateway = address.packed[-1] == 1
                candidates.append((is_virtual, unlikely, is_gateway, str(address)))
    return min(candidates)[-1] if candidates else ""
