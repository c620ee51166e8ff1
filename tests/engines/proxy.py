"""A SOCKS5 proxy on loopback, which is the whole of one browser's network and can be made to fail.

It leads to the test's server and nowhere else, so a browser's own background calls end here.
"""

import socket
import socketserver
import struct
import threading
from contextlib import contextmanager, suppress

from tests.browser.harness.server import HOST

NO_AUTHENTICATION = b"\x05\x00"
CONNECTED = b"\x05\x00\x00\x01" + bytes(6)
REFUSED = b"\x05\x02\x00\x01" + bytes(6)
BY_NAME = 3


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), None)
        self.port = self.server_address[1]
        self._server_port = server_port
        self._connections = set()
        self._refusing = False
        self._losing = ()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.shutdown()
        self._cut_connections()
        self.server_close()

    @contextmanager
    def dropped(self):
        """Every connection ends at once, and new ones are refused."""
        self._refusing = True
        self._cut_connections()
        try:
            yield
        finally:
            self._refusing = False

    @contextmanager
    def hanging(self, losing=("requests", "replies")):
        """Connections stay open, and what is sent is lost without a sign."""
        self._losing = losing
        try:
            yield
        finally:
            # Those that have lost bytes are of no more use.
            with self.dropped():
                self._losing = ()

    def _cut_connections(self):
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def finish_request(self, browser, address):
        self._connections.add(browser)
        with suppress(OSError, struct.error):
            if _destination(browser) == (HOST, self._server_port) and not self._refusing:
                self._relay(browser)
            else:
                browser.sendall(REFUSED)
        self._connections.remove(browser)

    def _relay(self, browser):
        with socket.create_connection(("127.0.0.1", self._server_port)) as server:
            browser.sendall(CONNECTED)
            replies = threading.Thread(target=self._copy, args=(server, browser, "replies"))
            replies.start()
            self._copy(browser, server, "requests")
            replies.join()

    def _copy(self, source, target, what):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if what not in self._losing:
                    target.sendall(data)
        # A hanging network loses the server's goodbye too.
        if what == "requests" or what not in self._losing:
            with suppress(OSError):
                target.shutdown(socket.SHUT_RDWR)


def _destination(browser):
    """The handshake of RFC 1928. None for a destination that is given as an IP address."""

    def read(layout):
        return struct.unpack(layout, browser.recv(struct.calcsize(layout), socket.MSG_WAITALL))

    (methods,) = read("xB")
    read(f"{methods}x")
    browser.sendall(NO_AUTHENTICATION)
    kind, length = read("3xBB")
    if kind != BY_NAME:
        return None
    name, port = read(f"!{length}sH")
    return name.decode(), port
