"""Slow uploads get through, and slow requests hold up nobody's play."""

import asyncio
import threading

import pytest
from django.http import HttpResponse
from django.urls import reverse

from bloodink_site.web.request_bodies import MAX_PICTURE_BYTES, BodyBufferingMiddleware
from bloodink_site.web.thread_pools import PLAY_THREADS_PER_TABLE, THREADS, ThreadPools
from tests.support.processes.servers import async_test

UID = "a" * 12
PORTRAIT = reverse("campaigns:sit_for_portrait", args=[UID, UID])


async def upload(parts):
    """Each part is its size and the seconds before it, on a clock that does not wait for them."""
    loop, statuses = asyncio.get_running_loop(), []
    now = loop.time()
    loop.time = lambda: now

    async def receive():
        nonlocal now
        size, seconds = parts.pop(0)
        now += seconds
        arrived = loop.create_future()
        loop.call_at(now, arrived.set_result, None)
        await asyncio.shield(arrived)
        return {"type": "http.request", "body": bytes(size), "more_body": bool(parts)}

    async def send(message):
        statuses.append(message.get("status"))

    async def serve(scope, receive, send):
        await send({"status": 200})

    await BodyBufferingMiddleware(serve)({"path": PORTRAIT, "headers": []}, receive, send)
    return statuses[0]


@pytest.mark.parametrize(("kilobytes", "seconds"), [(100, 1), (20, 1), (4, 1), (100, 25)])
def test_the_largest_picture_gets_through_a_slow_link(kilobytes, seconds):
    size = kilobytes * 1024
    form = [(400, 0), (MAX_PICTURE_BYTES % size, 0)]
    assert asyncio.run(upload(form + [(size, seconds)] * (MAX_PICTURE_BYTES // size))) == 200


def test_a_fast_start_buys_no_time_to_trickle():
    assert asyncio.run(upload([(10 * 2**20, 0), *[(1, 20)] * 3])) == 408


def test_a_picture_over_the_limit_is_refused():
    assert asyncio.run(upload([(2**20, 0)] * 21)) == 413


@pytest.mark.parametrize(
    ("pool", "method", "path"),
    [
        ("picture", "POST", PORTRAIT),
        ("picture", "POST", reverse("campaigns:set_picture", args=[UID, UID])),
        ("import", "POST", "/import/"),
        ("export", "GET", reverse("campaigns:export", args=[UID])),
        ("export", "GET", reverse("campaigns:export_log", args=[UID])),
        ("export", "GET", reverse("campaigns:export_whole", args=[UID])),
    ],
)
@async_test
async def test_play_goes_on_while_slow_requests_wait_their_turn(pool, method, path):
    released, threads = threading.Event(), set()

    def wsgi(environ, start_response):
        if environ["PATH_INFO"] == path:
            threads.add(threading.get_ident())
            released.wait()
        start_response("200 OK", [])
        return HttpResponse()

    async def request(method, path):
        sent = asyncio.Queue()
        await pools(http_get(path) | {"method": method}, None, sent.put)
        return sent.get_nowait()["status"]

    pools = ThreadPools(wsgi)
    slow = [asyncio.create_task(request(method, path)) for _ in range(20)]
    try:
        roll = asyncio.create_task(request("POST", reverse("campaigns:roll", args=[UID, UID])))
        assert await asyncio.wait_for(roll, 60) == 200
    finally:
        released.set()
    assert await asyncio.gather(*slow) == [200] * 20
    assert len(threads) == THREADS[pool]


def http_get(path):
    scope = {"type": "http", "http_version": "1.1", "query_string": b"", "headers": []}
    return scope | {"method": "GET", "path": path, "body_file": None}


@async_test
async def test_one_table_cannot_take_every_play_thread():
    released, begun, sent = threading.Event(), [], asyncio.Queue()

    def wsgi(environ, start_response):
        if environ["PATH_INFO"] == "/c/slow/":
            begun.append(environ)
            released.wait()
        start_response("200 OK", [])
        return HttpResponse()

    pools = ThreadPools(wsgi)
    slow = [asyncio.create_task(pools(http_get("/c/slow/"), None, sent.put)) for _ in range(20)]
    try:
        await asyncio.wait_for(asyncio.create_task(pools(http_get("/c/a/"), None, sent.put)), 60)
        assert len(begun) <= PLAY_THREADS_PER_TABLE
    finally:
        released.set()
    await asyncio.gather(*slow)
    assert len(begun) == 20


@async_test
async def test_phones_that_do_not_read_their_replies_do_not_block_their_table():
    reading, sent = asyncio.Event(), asyncio.Queue()

    def wsgi(environ, start_response):
        start_response("200 OK", [])
        return HttpResponse()

    async def stall(message):
        await reading.wait()

    pools = ThreadPools(wsgi)
    stalled = [asyncio.create_task(pools(http_get("/c/a/"), None, stall)) for _ in range(20)]
    await asyncio.wait_for(asyncio.create_task(pools(http_get("/c/a/"), None, sent.put)), 60)
    assert sent.get_nowait()["status"] == 200
    reading.set()
    await asyncio.gather(*stalled)
