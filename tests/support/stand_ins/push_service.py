"""A stand-in for a browser's push service, on loopback. It checks and decrypts as a real one."""

import base64
import json
import os
import queue
import re
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

LARGEST_BODY = 4096
# In `answers`, it holds the reply back until the stand-in stops.
SLOW = "slow"


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


class Device:
    """What a browser holds once it has subscribed with a server's key."""

    def __init__(self, origin, server_key):
        self.server_key, self.path = server_key, f"/send/{encode(os.urandom(12))}"
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {
            "endpoint": origin + self.path,
            "p256dh": encode(point),
            "auth": encode(self.secret),
        }


@dataclass
class Delivery:
    device: Device
    headers: dict
    claims: dict
    body: bytes
    message: dict


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.requests = {}, 0
        self.deliveries = queue.Queue()
        # What to answer the next requests with, each as a status and headers, or SLOW.
        self.answers = []
        self.stopping = threading.Event()

    def new_device(self, server_key):
        device = Device(self.origin, server_key)
        self.devices[device.path] = device
        return device

    def delivered(self):
        """What has come since this was last asked."""
        return [self.deliveries.get() for _ in range(self.deliveries.qsize())]

    def answer(self, path, headers, body):
        self.requests += 1
        if self.answers:
            if (answer := self.answers.pop(0)) == SLOW:
                self.stopping.wait()
                return 503, {}
            return answer
        if not (device := self.devices.get(path)):
            return 404, {}
        if not (claims := self._verified_claims(device, headers.get("Authorization", ""))):
            return 403, {}
        if len(body) > LARGEST_BODY:
            return 413, {}
        is_well_formed = (
            headers.get("TTL", "").isdecimal()
            and headers.get("Content-Encoding") == "aes128gcm"
            and re.fullmatch(r"[\w-]{1,32}", headers.get("Topic", "none"))
            and headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
        )
        if not is_well_formed:
            return 400, {}
        plain = http_ece.decrypt(body, private_key=device.key, auth_secret=device.secret)
        self.deliveries.put(Delivery(device, dict(headers), claims, body, json.loads(plain)))
        return 201, {}

    def _verified_claims(self, device, authorization):
        found = re.fullmatch(r"vapid t=(([\w-]+)\.([\w-]+))\.([\w-]+), ?k=([\w-]+)", authorization)
        if not found or found[5] != device.server_key:
            return None
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(found[5]))
        r, s = (int.from_bytes(half) for half in (decode(found[4])[:32], decode(found[4])[32:]))
        try:
            signature = utils.encode_dss_signature(r, s)
            key.verify(signature, found[1].encode(), ec.ECDSA(hashes.SHA256()))
        except InvalidSignature:
            return None
        claims = json.loads(decode(found[3]))
        is_valid = (
            json.loads(decode(found[2]))["alg"] == "ES256"
            and claims["aud"] == self.origin
            and 0 < claims["exp"] - time.time() <= 24 * 3600
            and claims["sub"].startswith(("mailto:", "https://"))
        )
        return claims if is_valid else None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers = self.server.answer(self.path, self.headers, body)
        if self.server.stopping.is_set():
            return
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


@contextmanager
def running_push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.stopping.set()
            service.shutdown()
