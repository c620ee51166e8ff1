"""A stand-in for one Discord webhook, on loopback, that follows Discord's documentation."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings

from campaigns.models import OutboxMessage

# The token holds the secret that tests/support/routes.py looks for.
WEBHOOK, TOKEN = "123456789012345678", "zqxsecret-A_b"
ADDRESS = f"https://discord.com/api/webhooks/{WEBHOOK}/{TOKEN}"
_PATH = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")


def use_stand_in(api):
    """For the browser tests' server, where other tests' tables have messages waiting."""
    OutboxMessage.objects.all().delete()
    settings.DISCORD_API = api


def error(status, code, **more):
    return status, {"code": code, "message": "An error", **more}, {}


class Discord:
    def __init__(self):
        self.api, self.token, self.is_forum = "", TOKEN, False
        # By id, each message in the channel.
        self.channel, self.requests, self.pinged = {}, [], []
        # Each is a status, a body and headers, or a function to call before the usual answer.
        self.next_answers = []
        self.headers = {}
        self._ids = count(900000000000000000)

    @property
    def said(self):
        return [each["content"] for each in self.channel.values()]

    @property
    def methods(self):
        return [method for method, *_ in self.requests]

    def answer(self, method, address, agent, body):
        self.requests.append((method, address, body))
        if self.next_answers:
            if not callable(planned := self.next_answers.pop(0)):
                return planned
            planned()
        parts = urlsplit(address)
        found, query = _PATH.fullmatch(parts.path), dict(parse_qsl(parts.query))
        if not (found and re.fullmatch(r"DiscordBot \(.+, .+\)", agent)):
            return error(403, 40333)
        if found[1] != WEBHOOK:
            return error(404, 10015)
        if found[2] != self.token:
            return error(401, 50027)
        if self.is_forum and "thread_id" not in query:
            return error(400, 220001)
        if found[3] and found[3] not in self.channel:
            return error(404, 10008)
        if method == "DELETE":
            del self.channel[found[3]]
            return 204, None, self.headers
        return self._write(found[3], body, waits=query.get("wait") == "true")

    def _write(self, message_id, body, waits):
        content, name = body["content"], body.get("username", "Hook")
        if not content.strip():
            return error(400, 50006)
        is_bad_name = not 0 < len(name) <= 80 or re.search("discord|clyde|```", name.lower())
        if len(content.encode("utf-16-le")) > 4000 or is_bad_name:
            return error(400, 50035)
        allowed = body.get("allowed_mentions", {"parse": ["everyone", "users"]})
        for user in re.findall(r"<@!?(\d+)>", content):
            if "users" in allowed["parse"] or user in allowed.get("users", ()):
                self.pinged.append(user)
        if "everyone" in allowed["parse"]:
            self.pinged += re.findall("@everyone|@here", content)
        key = message_id or str(next(self._ids))
        self.channel.setdefault(key, {"id": key, "username": name})["content"] = content
        return (200, self.channel[key], self.headers) if message_id or waits else (204, None, {})


@contextmanager
def running_discord():
    discord = Discord()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body, headers = discord.answer(
                self.command, self.path, self.headers["User-Agent"], json.loads(sent or "null")
            )
            content = b"" if body is None else json.dumps(body).encode()
            # The client may have stopped waiting.
            with suppress(OSError):
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(content)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(content)

        do_PATCH = do_DELETE = do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        discord.api = f"http://127.0.0.1:{server.server_port}/api/v10"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield discord
        finally:
            server.shutdown()
