"""Several processes on one PostgreSQL."""

import asyncio
import subprocess

import aiohttp
import pytest

from tests.browser.harness.server import COMMAND, Server
from tests.support.processes.servers import Load, async_test, roaches


@async_test
async def test_a_roll_and_who_is_here_cross_from_one_machine_to_the_other(cluster):
    async with cluster.table() as table:
        dean, margot = table.dean, table.margot
        seats = dict(table.stored("rules.Seat", "name", "uid"))
        await dean.until(lambda: seats["Pat"] in dean.here)
        await margot.tap(f"{margot.own}roll/")
        await dean.until(lambda: "Margot" in dean.regions.get("spotlight", ""))
        await margot.socket.close()
        await dean.until(lambda: dean.here == {seats["Dee"], seats["Oli"]})
        await margot.get(f"live/?{margot.bookmark}")
        await dean.until(lambda: seats["Pat"] in dean.here)


@async_test
async def test_signing_out_on_one_machine_closes_the_socket_on_the_other(cluster):
    async with cluster.table() as table:
        await table.screen(cluster.first, "player", "margot").tap("/sign-out/")
        await table.margot.is_hung_up_on()
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await table.margot.connect()
        assert table.corvin.is_live


@async_test
async def test_the_machines_share_one_throttle(cluster):
    async with cluster.table() as table:
        screens = [table.dean, table.margot] * 160
        statuses = [(await each.tap("/join/nothing/"))[0] for each in screens]
        assert statuses == [404] * 300 + [429] * 20


@async_test
async def test_postgresql_crashes_and_comes_back(cluster):
    async with cluster.table() as table:
        before, load = roaches(table), Load(table)
        for _ in range(2):
            await load.more(10)
            await asyncio.to_thread(cluster.postgres.stop)
            for screen in table.screens:
                await screen.is_hung_up_on()
            await asyncio.to_thread(cluster.postgres.start)
            for screen in table.screens:
                await screen.come_back()
        await load.more(10)
        await load.ends_with_nothing_lost_or_doubled(before)


@async_test
async def test_workers_share_a_port(cluster, tmp_path):
    command = (*COMMAND, "--workers", "2", "--port")
    shared = {
        key: cluster.first.environment[key] for key in ("DATABASE_URL", "BLOODINK_SECRET_KEY")
    }
    server = Server(tmp_path, command, **shared)
    try:
        async with cluster.table() as table:
            more = [table.screen(server, "player", "margot") for _ in range(12)]
            table.screens += await asyncio.gather(*(each.open() for each in more))
            await asyncio.gather(*(each.tap(f"{each.own}roll/") for each in more))
            await table.is_right_on_every_screen()
        children = ["pgrep", "-cP", str(server.process.pid), "-f", "spawn_main"]
        assert subprocess.check_output(children) == b"2\n"
    finally:
        server.stop()
    assert server.errors.read_text() == ""
