"""The WebSocket. It bypasses Django's middleware, so it makes the same checks itself."""

import asyncio
import io
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import OperationalError
from django.urls import Resolver404, resolve

from campaigns.access.allowed_hosts import check_host
from campaigns.access.gate import seat_of
from campaigns.live.hub import Subscriber, hub
from campaigns.table.news import PagePositionForm, changes_since

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


async def live_socket(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    # Tailscale Funnel can lose a socket's query string, so a page on HTTPS repeats it as the
    # subprotocol, in which "=" is not allowed.
    subprotocol = next(iter(scope.get("subprotocols", ())), None)
    if subprotocol and not scope["query_string"]:
        scope = {**scope, "query_string": subprotocol.replace("~", "=").encode()}
    sign_outs, subscriber = hub.sign_outs, None
    # The page polls if it is turned away, and is told there what is wrong.
    with suppress(OperationalError):
        if hub.is_listening:
            subscriber = await hub.in_thread(lambda: _authorize(scope))
    if subscriber is None or sign_outs != hub.sign_outs or not hub.is_listening:
        await send({"type": "websocket.close"})
        return

    hub.add_subscriber(subscriber)
    # The page never sends, so anything received means that the socket has ended.
    ends = [
        asyncio.ensure_future(each)
        for each in (receive(), subscriber.dropped.wait(), _write(subscriber, send, subprotocol))
    ]
    try:
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
    finally:
        hub.remove_subscriber(subscriber)
        for task in ends:
            task.cancel()
        await asyncio.gather(*ends, return_exceptions=True)


async def _write(subscriber: Subscriber, send: Send, subprotocol: str | None) -> None:
    await send({"type": "websocket.accept", "subprotocol": subprotocol})
    while True:
        await send({"type": "websocket.send", "text": await subscriber.outbox.get()})


def _authorize(scope: Message) -> Subscriber | None:
    request = ASGIRequest({**scope, "method": "GET"}, io.BytesIO())
    try:
        host = check_host(request)
        route = resolve(request.path_info)
        origin = urlsplit(request.headers.get("Origin", "")).netloc
    except (DisallowedHost, Resolver404, ValueError):
        return None
    if route.url_name != "live" or origin.lower() != host.lower():
        return None
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = get_user(request)
    seat, position = seat_of(request, **route.kwargs), PagePositionForm(request.GET).position()
    return Subscriber(seat, position, changes_since) if seat and position else None
