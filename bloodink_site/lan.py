"""This machine's address on the room's network, read from its interfaces."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Home routers hand out the first of these, and containers the last.
LIKELIEST_FIRST = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "bridge")


def lan_address() -> str:
    """Empty if the machine is on no network."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                unlikely = [address not in network for network in LIKELIEST_FIRST]
                candidates.append((adapter.name.startswith(VIRTUAL), unlikely, str(address)))
    return min(candidates)[-1] if candidates else ""
