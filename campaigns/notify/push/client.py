"""Posting one encrypted message to a browser's push service (RFC 8030)."""

import json
import re
import time
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings

from campaigns.models import PushSubscription
from campaigns.notify import sender
from campaigns.notify.outbox import MessageRefused, TryLater
from campaigns.notify.push import keys

# A player's browser supplies the address, so without this list a player could have the server
# post to any host on its network.
_PUSH_SERVICE = re.compile(
    r"""https://(?:
        fcm\.googleapis\.com | android\.googleapis\.com | jmt17\.google\.com
        | updates\.push\.services\.mozilla\.com
        | (?:[a-z0-9][a-z0-9-]{0,62}\.){1,3}(?:notify\.windows\.com | push\.apple\.com)
    )(?::443)?""",
    re.VERBOSE,
)
_ENDPOINT = re.compile(r"(?P<origin>https?://[^/]+)/[!-~]*")
# How long the service keeps a message for a device that is off.
TTL_SECONDS = 4 * 3600
# A service refuses a signature that lasts over a day by its own clock.
SIGNATURE_SECONDS = 12 * 3600
LONGEST_WAIT_SECONDS = 3600


class SubscriptionGone(Exception):
    """Nothing more can be sent to this address."""


def is_push_service(endpoint: str) -> bool:
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return False
    origin = found["origin"]
    return bool(_PUSH_SERVICE.fullmatch(origin)) or origin == settings.PUSH_STAND_IN


def post(subscription: PushSubscription, message: dict[str, str], topic: str) -> None:
    """A message replaces one of the same `topic` that the service has not yet delivered."""
    import httpx

    if not is_push_service(subscription.endpoint):
        raise SubscriptionGone
    headers = {
        "Authorization": _authorization(subscription),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(TTL_SECONDS),
        "Urgency": "high",
        "Topic": topic,
    }
    sender.release_connection()
    try:
        # Streamed, so that the reply's body is never read, however long or slow it is.
        with httpx.stream(
            "POST",
            subscription.endpoint,
            content=_encrypt(subscription, json.dumps(message).encode()),
            headers=headers,
            timeout=sender.TIMEOUT_SECONDS,
            follow_redirects=False,
            trust_env=False,
        ) as response:
            status, retry_after = response.status_code, response.headers.get("Retry-After", "")
    except httpx.HTTPError:
        raise TryLater("The push service did not answer.") from None
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise SubscriptionGone
    if status == HTTPStatus.TOO_MANY_REQUESTS or response.is_server_error:
        raise TryLater("The push service is busy.", _seconds_to_wait(retry_after))
    if not response.is_success:
        raise MessageRefused(f"The push service refused it, with status {status}.")


def _encrypt(subscription: PushSubscription, content: bytes) -> bytes:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    encrypted: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=keys.from_base64url(subscription.p256dh),
        auth_secret=keys.from_base64url(subscription.auth),
        version="aes128gcm",
    )
    return encrypted


def _authorization(subscription: PushSubscription) -> str:
    from py_vapid import Vapid02

    address = urlsplit(subscription.endpoint)
    claims = {
        "aud": f"{address.scheme}://{address.netloc.removesuffix(':443')}",
        "sub": f"https://{subscription.site}",
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    # Its strict check would refuse a site whose name has no dot.
    signer = Vapid02(keys.signing_key(), {"no-strict": True})
    return str(signer.sign(claims)["Authorization"])


def _seconds_to_wait(retry_after: str) -> float | None:
    """The header holds either seconds or a date."""
    try:
        if retry_after.isdecimal():
            seconds = float(retry_after)
        else:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds >= 1 else None
