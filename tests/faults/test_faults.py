"""Faults under a real server. Nothing is lost or doubled, and every screen ends up right."""

import asyncio
import random
import socket
from collections import Counter
from itertools import count

from tests.support.processes.servers import Load, async_test, roaches

KILLS = 8
# Each is pushed as six bytes, so that the buffers soon fill.
QUOTES = '"' * 19_000


@async_test
async def test_a_server_that_is_killed_again_and_again_loses_and_doubles_nothing(cluster):
    chance = random.Random(1)
    async with cluster.table() as table:
        before, load = roaches(table), Load(table)
        for kill in range(KILLS):
            await load.more(chance.randint(3, 12))
            server = cluster.servers[kill % len(cluster.servers)]
            load.may_retry.clear()
            server.kill()
            await asyncio.to_thread(server.start)
            load.may_retry.set()
            for screen in table.screens:
                await screen.come_back()
        await load.more(5)
        await load.ends_with_nothing_lost_or_doubled(before)


@async_test
async def test_an_attack_that_fails_at_any_write_leaves_nothing_and_can_be_sent_again(cluster):
    async with cluster.table() as table:
        corvin, foe = table.corvin, cluster.stage("a_foe", table.uid)
        before = cluster.stage("everything")
        for write in count(1):
            cluster.first.call("load_dice", 9, 3)
            cluster.stage("fail_write", write)
            status, _ = await corvin.tap(f"{corvin.own}roll/", "one", attack="on", targets=foe)
            if status == 200:
                break
            assert (status, cluster.stage("everything")) == (503, before)
        cluster.stage("fail_write", 0)
        assert write > 10
        assert table.stored("rules.Card", "kind").count(["test"]) == 1
        assert table.stored("sheets.Foe", "stress") != [[0]]
        await table.is_right_on_every_screen()


async def race(table, path, **data):
    """Ten of Margot's devices and ten of the Dean's, over every server."""
    devices = [
        table.screen(server, *who)
        for server in (table.cluster.first, table.cluster.last) * 5
        for who in (("player", "margot"), ("dean",))
    ]
    replies = await asyncio.gather(*(each.tap(path, **data) for each in devices))
    return Counter(status for status, _ in replies)


@async_test
async def test_twenty_clients_race_for_one_token(cluster):
    async with cluster.table() as table:
        await table.dean.tap("tokens/")
        assert table.stored("sheets.Scholar", "token") == [[True], [True]]
        assert await race(table, f"{table.margot.own}token/") == {200: 1, 422: 19}
        assert table.stored("sheets.Scholar", "token") == [[False], [True]]
        await table.is_right_on_every_screen()


@async_test
async def test_twenty_clients_race_for_the_last_serendipity(cluster):
    async with cluster.table() as table:
        own = table.margot.own
        await table.dean.tap(f"{own}number/", track="serendipity", value=1)
        assert table.stored("sheets.Scholar", "serendipity")[0] == [1]
        await table.margot.tap(f"{own}roll/")
        (card,) = table.stored("rules.Card", "uid")[-1]
        entries = len(table.stored("rules.Entry", "pk"))
        # Whoever comes late is shown the result.
        assert await race(table, f"cards/{card}/serendipity/") == {200: 20}
        assert table.stored("sheets.Scholar", "serendipity")[0] == [0]
        assert len(table.stored("rules.Entry", "pk")) == entries + 1
        await table.is_right_on_every_screen()


def raw_request(screen, port, first_line, **headers):
    headers = {"Host": f"127.0.0.1:{port}", **screen.headers, **headers}
    lines = (f"{name.replace('_', '-')}: {value}" for name, value in headers.items())
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", port))
    connection.sendall("\r\n".join((f"{first_line} HTTP/1.1", *lines, "", "")).encode())
    return connection


@async_test
async def test_a_reader_that_stops_reading_is_dropped_and_holds_up_nobody(cluster):
    async with cluster.table() as table:
        dean, corvin = table.dean, table.corvin
        await dean.until(lambda: len(dean.here) == 3)
        with raw_request(
            corvin,
            cluster.first.port,
            f"GET {corvin.home}live/?{corvin.bookmark}",
            Upgrade="websocket",
            Connection="Upgrade",
            Sec_WebSocket_Key="A" * 22 + "==",
            Sec_WebSocket_Version=13,
        ) as deaf:
            assert deaf.recv(12) == b"HTTP/1.1 101"
            await corvin.socket.close()
            for number in range(500):
                notes = {"row": corvin.scholar, "field": "notes", "text": f"{number}{QUOTES}"}
                status, _ = await corvin.tap("write/", **notes, seen=f"{number - 1}{QUOTES}")
                assert status == 200
                if len(dean.here) == 2:
                    break
            assert 30 < number < 499
        await table.is_right_on_every_screen()


@async_test
async def test_stalled_and_oversized_uploads_are_refused_while_play_goes_on(cluster):
    async with cluster.table() as table:
        corvin, before = table.corvin, roaches(table)
        line = f"POST {corvin.home}{corvin.own}earn/"

        def stall(length):
            connection = raw_request(corvin, cluster.first.port, line, Content_Length=length)
            connection.sendall(b"amount=7&reason=")
            return connection

        cluster.stage("wait_for_bodies", 600)
        stalled = [stall(99) for _ in range(20)]
        load = Load(table)
        await load.more(10)
        with stall(2**30) as oversized:
            assert oversized.recv(12) == b"HTTP/1.1 413"
        await load.ends_with_nothing_lost_or_doubled(before)
        before = roaches(table)
        cluster.stage("wait_for_bodies", 0)
        stalled[0].sendall(b"x")
        assert stalled[0].recv(12) == b"HTTP/1.1 408"
        cluster.stage("wait_for_bodies", 30)
        for each in stalled:
            each.close()
        await table.is_right_on_every_screen()
        assert roaches(table) == before


@async_test
async def test_a_member_who_is_removed_while_connected_hears_nothing_more(cluster):
    async with cluster.table() as table:
        margot = table.screens.pop(1)
        seat = dict(table.stored("rules.Seat", "name", "uid"))["Pat"]
        assert (await table.dean.tap(f"seats/{seat}/remove/"))[0] == 200
        await table.dean.tap("say/", text="Behind her back")
        await margot.is_hung_up_on()
        assert "Behind her back" not in str(margot.rows)
        assert (await margot.tap("say/", text="Hello?"))[0] == 404
        await table.is_right_on_every_screen()
