"""Requests to one webhook, and what Discord's answers mean. No error here holds the token."""

import json
import logging
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from ssl import SSLContext
from typing import Any

from django.conf import settings

from campaigns.models import DiscordWebhook
from campaigns.notify import sender
from campaigns.notify.discord.address import ID
from campaigns.notify.outbox import MessageRefused, TryLater

Json = dict[str, Any]

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK = 10003, 10008, 10015
INVALID_TOKEN, NEEDS_A_THREAD = 50027, 220001
SUPPRESS_EMBEDS = 1 << 2
MAX_ANSWER_BYTES = 100_000
LONGEST_WAIT_SECONDS = 3600

SLOW = "Discord is slow to answer."
UNREACHABLE = "Discord cannot be reached."
LIMITING = "Discord is limiting how fast messages go."
_DELETED = "Discord no longer knows this webhook. Paste a new address."
_GONE = {
    UNKNOWN_WEBHOOK: _DELETED,
    INVALID_TOKEN: _DELETED,
    UNKNOWN_CHANNEL: "Discord does not know that thread. Paste a new address.",
    NEEDS_A_THREAD: "A forum needs a thread. Paste the address with ?thread_id= and a post’s ID.",
}

# It would log each address, token included.
logging.getLogger("httpx").setLevel(logging.WARNING)


class WebhookGone(Exception):
    """No request to this address can succeed again."""


class Client:
    def __init__(self, webhook: DiscordWebhook) -> None:
        self._webhook = webhook
        # After a request: how long it took, and how long Discord asks for before the next.
        self.seconds_taken: float | None = None
        self.wait_seconds = 0.0

    def post(self, username: str, content: str, *, mention: str = "") -> str:
        """Return the new message's id."""
        body = _message(content, mention) | {"username": username}
        made = str(self._request("POST", "", body).get("id"))
        if not ID.fullmatch(made):
            raise TryLater(UNREACHABLE)
        return made

    def edit(self, message_id: str, content: str) -> None:
        self._request("PATCH", f"/messages/{message_id}", _message(content))

    def delete(self, message_id: str) -> None:
        self._request("DELETE", f"/messages/{message_id}", None)

    def _request(self, method: str, path: str, body: Json | None) -> Json:
        status, answer = self._exchange(method, path, body)
        code = answer.get("code") if isinstance(answer.get("code"), int) else 0
        # A message that someone has deleted in Discord stays deleted.
        if 200 <= status < 300 or (code == UNKNOWN_MESSAGE and path):
            return answer
        if status == 429:
            self.wait_seconds = _seconds(answer.get("retry_after")) or self.wait_seconds
            raise TryLater(LIMITING, self.wait_seconds or None)
        if code in _GONE:
            raise WebhookGone(_GONE[code])
        # With no code, it comes from something on the way, such as a proxy.
        if code and 400 <= status < 500:
            raise MessageRefused(f"Discord refused a message, with its error {code}.")
        raise TryLater(UNREACHABLE)

    def _exchange(self, method: str, path: str, body: Json | None) -> tuple[int, Json]:
        import httpx

        webhook, started, content = self._webhook, time.monotonic(), b""
        address = f"{settings.DISCORD_API}/webhooks/{webhook.webhook_id}/{webhook.token}{path}"
        # Without `wait`, a new message can fail silently.
        query = {"wait": "" if path else "true", "thread_id": webhook.thread_id}
        sender.release_connection()
        try:
            with httpx.stream(
                method,
                address,
                params={name: value for name, value in query.items() if value},
                json=body,
                headers={"User-Agent": f"DiscordBot (bloodink, {version('bloodink')})"},
                timeout=sender.TIMEOUT_SECONDS,
                follow_redirects=False,
                verify=_certificates(),
                # The host's proxy is for the internet, and not for a stand-in.
                trust_env=address.startswith("https:"),
            ) as reply:
                for chunk in reply.iter_bytes():
                    content += chunk
                    is_late = time.monotonic() - started > 3 * sender.TIMEOUT_SECONDS
                    if is_late or len(content) > MAX_ANSWER_BYTES:
                        raise TryLater(SLOW if is_late else UNREACHABLE)
        except httpx.HTTPError as error:
            raise TryLater(SLOW if isinstance(error, httpx.ReadTimeout) else UNREACHABLE) from None
        self.seconds_taken = time.monotonic() - started
        self.wait_seconds = _seconds(reply.headers.get("Retry-After"))
        if reply.headers.get("X-RateLimit-Remaining") == "0" and not self.wait_seconds:
            self.wait_seconds = _seconds(reply.headers.get("X-RateLimit-Reset-After"))
        with suppress(ValueError):
            if isinstance(answer := json.loads(content), dict):
                return reply.status_code, answer
        return reply.status_code, {}


@cache
def _certificates() -> SSLContext:
    """Loading them is slow, and would hold up the tables' requests."""
    import httpx

    return httpx.create_ssl_context()


def _message(content: str, mention: str = "") -> Json:
    allowed = {"parse": [], "users": [mention] if mention else []}
    return {"content": content, "allowed_mentions": allowed, "flags": SUPPRESS_EMBEDS}


def _seconds(value: Any) -> float:
    with suppress(TypeError, ValueError):
        if float(value) > 0:
            return min(float(value), LONGEST_WAIT_SECONDS)
    return 0
