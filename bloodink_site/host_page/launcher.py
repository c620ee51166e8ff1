"""What the packaged program does when it is double-clicked."""

import socket
import threading
import time
import webbrowser
from contextlib import suppress

from bloodink_site import listeners
from bloodink_site.host_page import secret

PORTS_TRIED = 10
# Two starts can be a moment apart, and the first has then not yet chosen its port.
WAIT_SECONDS = 5


def listen_near(host: str, port: int) -> socket.socket:
    """Nobody can pass --port to a double-click. The ports go in order, so that links last."""
    for each in range(port, port + PORTS_TRIED):
        with suppress(OSError):
            return listeners.listen(host, each)
    return listeners.listen(host, 0)


def open_running_page() -> bool:
    """False if whatever holds the database has no host's page."""
    deadline = time.monotonic() + WAIT_SECONDS
    while not (address := secret.stored_address()):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    print(f"Blood & Ink is already running. The host's page is at {address}", flush=True)
    open_browser(address)
    return True


def open_browser(address: str) -> None:
    # Some browsers return only when they are closed.
    opening = threading.Thread(target=webbrowser.open, args=[address], daemon=True)
    opening.start()
    opening.join(2)
