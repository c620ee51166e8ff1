"""The public end of a tunnel, on loopback: it ends TLS, and adds the forwarding headers.

Like Tailscale Funnel at its worst, it drops the query string of a socket.
"""

import re
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from datetime import datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

FORWARDED = b"X-Forwarded-Proto: https\r\nX-Forwarded-For: 203.0.113.9\r\n"


@contextmanager
def tls_front(folder, target_port):
    """Yield its port."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(_certificate(folder))

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), context.wrap_socket(self.request, server_side=True) as visitor:
                _forward(visitor, target_port)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forward) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def _forward(visitor, target_port):
    reader, head = visitor.makefile("rb"), b""
    while (line := reader.readline()).strip():
        head += line
    if not head:
        return
    if b"Upgrade: websocket" in head:
        head = re.sub(rb"\?\S*", b"", head, count=1)
    else:
        head = head.replace(b"Connection: keep-alive", b"Connection: close")
    length = re.search(rb"Content-Length: (\d+)", head)
    with socket.create_connection(("127.0.0.1", target_port)) as server:
        server.sendall(head + FORWARDED + b"\r\n" + reader.read(int(length[1]) if length else 0))
        while data := server.recv(65536):
            visitor.sendall(data)


def _certificate(folder):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=table.test")
    period = datetime(2020, 1, 1), datetime(2120, 1, 1)
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, *period)
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    file = folder / "front.pem"
    file.write_bytes(
        key.private_bytes(pem, form, serialization.NoEncryption())
        + made.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    return file
