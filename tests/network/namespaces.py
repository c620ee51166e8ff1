"""Two network namespaces joined by a veth pair, which stand in for two machines."""

import secrets
import subprocess
from contextlib import contextmanager

from django.core.signals import request_started


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


@contextmanager
def namespace():
    """Deleting it deletes its interfaces too."""
    name = f"bloodink-test-{secrets.token_hex(4)}"
    ip(f"netns add {name}")
    try:
        ip(f"-n {name} link set lo up")
        yield name
    finally:
        ip(f"netns delete {name}")


def connect(addresses):
    """Join two namespaces by `eth0`. Both ends are made inside them."""
    one, other = addresses
    ip(f"-n {one} link add eth0 type veth peer name eth0 netns {other}")
    for name, address in addresses.items():
        ip(f"-n {name} address add {address}/24 dev eth0")
        set_link(name, "up")


def add_container_network(name, address):
    """An interface that no phone can reach, as Docker leaves on a laptop."""
    ip(f"-n {name} link add docker0 type veth peer name veth0")
    ip(f"-n {name} address add {address}/24 dev docker0")
    for end in ("docker0", "veth0"):
        ip(f"-n {name} link set {end} up")


def set_link(name, state):
    ip(f"-n {name} link set eth0 {state}")


def inside(name):
    """What to put before a command."""
    return ["ip", "netns", "exec", name]


def drop_link_at_next_post(name):
    """Backstage: the request has arrived whole, so it is acted on, and its reply is lost."""

    def drop(environ, **_):
        if environ["REQUEST_METHOD"] == "POST" and not environ["PATH_INFO"].endswith("/unread/"):
            request_started.disconnect(drop)
            set_link(name, "down")

    request_started.connect(drop, weak=False)
