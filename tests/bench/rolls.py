"""Measures rolls: on an idle server, under load, with a long log and at a full table."""

import asyncio
import re
import time
from itertools import cycle
from statistics import median
from urllib.parse import urljoin

from tests.bench.playing import at_random, fetched, idle_medians, medians_in_turns, p95, timed
from tests.bench.sites import sites

TABLES_AT_ONCE = 8


async def idle(effort):
    async with sites({"setup": "plain", "tables": 100}) as (http, [site]):
        table = site.tables(http)[0]
        await table.connect()
        roll, bare = await idle_medians(table, 100 * effort)
    return {"roll_over_bare": roll / bare, "roll_ms": roll * 1000, "bare_ms": bare * 1000}


async def load(effort, tables=100, **server):
    async with sites({"setup": "plain", "tables": tables, **server}) as (http, [site]):
        first, *others = everyone = site.tables(http)
        await first.connect()
        roll, bare = await idle_medians(first, 100 * effort)
        for table in others:
            await table.connect()
        rate = await _flat_out(everyone, 6 * effort)
        actions = await at_random(10 * effort, lambda chance: chance.choice(everyone).act())
        loaded = p95([seconds for _, seconds in actions])
        return {
            "roll_over_bare": roll / bare,
            "action_over_bare": 1 / rate / bare,
            "p95_loaded_over_idle": loaded / roll,
            "actions_per_second": rate,
            "rss_mb": site.megabytes(),
            "roll_ms": roll * 1000,
            "bare_ms": bare * 1000,
            "p95_loaded_ms": loaded * 1000,
        }


async def long_log(effort):
    measures = {
        "roll": lambda table: table.roll(),
        "play": lambda table: timed(fetched(table.players[0], table.players[0].own)),
        "dashboard": lambda table: timed(fetched(table.dean, table.dean.own)),
    }
    async with sites({"setup": "plain", "entries": 100_000}, {"setup": "plain"}) as (http, both):
        long, short = (site.tables(http)[0] for site in both)
        await asyncio.gather(long.connect(), short.connect())
        ratios = {}
        for name, measure in measures.items():
            at_length, at_first = await medians_in_turns(measure, (long, short), 40 * effort)
            ratios[f"long_log_{name}"] = at_length / at_first
        return {
            "long_log_ratio": max(ratios.values()),
            "js_css_kb": await _scripts_and_styles(short.players[0]) / 1000,
            **ratios,
        }


async def full_table(effort):
    """A Push marks Stress. The Dean undoes each, so that every roll finds the same table."""
    warm_up, times, revisions = 3, [], []
    async with sites({"setup": "full_table"}) as (http, [site]):
        [table] = site.tables(http)
        await table.connect()
        await table.connect_tv()
        for _ in range(warm_up + 15 * effort):
            player, _ = next(table.turns)
            roll = table.tap(player, f"{player.own}roll/", skill="push", background="on")
            times.append(await timed(roll))
            revisions.append(player.revision)
            await table.undo_newest()
    pushed = [sum(each.bytes_pushed[revision] for each in table.screens) for revision in revisions]
    return {
        "full_table_roll_ms": median(times[warm_up:]) * 1000,
        "full_table_kb": median(pushed[warm_up:]) / 1000,
    }


async def _flat_out(tables, seconds):
    """Actions a second, counting only those that have reached all six screens."""
    began, done, turns = time.perf_counter(), 0, cycle(tables)

    async def keep_acting():
        nonlocal done
        while time.perf_counter() < began + seconds:
            await next(turns).act()
            done += 1

    await asyncio.gather(*(keep_acting() for _ in range(TABLES_AT_ONCE)))
    return done / (time.perf_counter() - began)


async def _scripts_and_styles(screen):
    """The bytes that are sent for the Play page's, and for all that they import."""
    page = await fetched(screen, screen.own)
    waiting, sizes = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page), {}
    while waiting:
        if (path := waiting.pop()) not in sizes:
            # Over plain HTTP, as on a LAN, browsers take gzip and not Brotli.
            headers = {"Accept-Encoding": "gzip"}
            async with screen.http.get(screen.site + path, headers=headers) as response:
                sizes[path], text = response.content_length, await response.text()
            imported = re.findall(r'(?:from|import)\s*"(\.[^"]+)"', text)
            waiting += [urljoin(path, name) for name in imported]
    return sum(sizes.values())
