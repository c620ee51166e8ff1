"""Measures other tables' rolls while one table does costly work, again and again."""

import asyncio
import io
import random
import time
from itertools import count, cycle

import aiohttp
from PIL import Image

from tests.bench import words
from tests.bench.playing import Editor, fetched, idle_medians, p95
from tests.bench.sites import sites

ROLLS = 60
MAX_ROLLS = 300
SECONDS_BETWEEN_ROLLS = 0.1
# Work that is quicker than this waits, which keeps its Seat within the rate limit.
SECONDS_BETWEEN_REPEATS = 0.2
# Just over the search box's delay, so that every letter sends a request.
SECONDS_BETWEEN_LETTERS = 0.2
MAX_PAGE_LENGTH = 20_000
PHOTOGRAPH_SIZE = (8000, 6000)

# Each of these generators prepares, yields, and then yields after each repeat of its work.


async def search_as_typed(table):
    """As in the search box, each letter's request aborts the one before."""
    while True:
        yield
        for length in range(1, len(words.TYPED_QUERY) + 1):
            path = f"chronicle/find/?q={words.TYPED_QUERY[:length]}"
            request = asyncio.create_task(fetched(table.players[0], path))
            if length < len(words.TYPED_QUERY):
                await asyncio.sleep(SECONDS_BETWEEN_LETTERS)
                request.cancel()
        await request


async def save_and_read_costly_pages(table):
    """Each text is new, so that no cache has it."""
    editor = Editor(table.players[0], *table.seeded["note"])
    links = "".join(f"[[{word}]] " for word in words.VOCABULARY[:2000])
    texts = ("- a\n" * 5000, "[" * 20_000, "*a " * 7000, "|a|b|\n|-|-|\n" + "|a\n" * 7000, links)
    for number in count():
        yield
        for text in texts:
            await editor.save(f"{number}\n\n{text}"[:MAX_PAGE_LENGTH])
            await fetched(table.players[1], f"pages/{editor.uid}/")


async def upload_photograph(table):
    photograph, (uid, _) = _photograph(), table.seeded["note"]
    while True:
        yield
        await _upload(table.dean, f"pages/{uid}/picture/set/", "picture", photograph, 200)


async def undo_old_entries(table):
    """Newest first, so that none is refused, and each is checked against the whole later log."""
    for card, revision in reversed(table.seeded["old_entries"]):
        yield
        await table.tap(table.dean, f"cards/{card}/undo/", revision=revision)


async def end_session(table):
    while True:
        yield
        await table.tap(table.dean, "session/end/", xp=1)
        await table.undo_newest()


async def export_campaign(table):
    while True:
        yield
        for path in ("export/whole/", "export/"):
            await _download(table.dean, path)


async def import_campaign(table):
    file = await _download(table.dean, "export/whole/")
    while True:
        yield
        await _upload(table.dean, "/import/", "file", file, 302)


# What each does, and at the table with the big Chronicle or the one with the long log.
WORK = {
    "search": (search_as_typed, "chronicle"),
    "page": (save_and_read_costly_pages, "chronicle"),
    "photograph": (upload_photograph, "chronicle"),
    "undo": (undo_old_entries, "long_log"),
    "end_session": (end_session, "long_log"),
    "export": (export_campaign, "chronicle"),
    "import": (import_campaign, "chronicle"),
}


async def measure(effort, names=tuple(WORK)):
    needed = sorted({WORK[name][1] for name in names})
    wanted = {"setup": "neighbours", "busy": needed, "pages": 2000, "entries": 100_000}
    async with sites(wanted) as (http, [site]):
        tables = site.tables(http)
        for table in tables:
            await table.connect()
        busy = {table.seeded["busy"]: table for table in tables if table.seeded}
        others = [table for table in tables if not table.seeded]
        idle, _ = await idle_medians(others[0], 60 * effort)
        ratios = {}
        for name in names:
            work, where = WORK[name]
            times = await _rolls_during(work(busy[where]), others, ROLLS * effort)
            ratios[f"neighbour_{name}"] = p95(times) / idle
    return {"neighbour_over_idle": max(ratios.values()), **ratios, "neighbour_idle_ms": idle * 1000}


async def _rolls_during(work, tables, at_least):
    """Rolls are timed from when they were due, so a stall counts for every roll that it holds up.

    They go on until the work has been done once, so that no stage of it is missed. They have a
    limit, since on an overloaded machine work that gives way to rolls might never end.
    """
    rolls, done_once, stop = [], asyncio.Event(), asyncio.Event()

    async def repeat():
        while not stop.is_set():
            await asyncio.gather(anext(work), asyncio.sleep(SECONDS_BETWEEN_REPEATS))
            done_once.set()

    async def roll(table, due):
        await table.act()
        seconds = time.perf_counter() - due
        await table.choose_owed_effect()
        return seconds

    await anext(work)
    turns, due = cycle(tables), time.perf_counter()
    async with asyncio.TaskGroup() as group:
        group.create_task(repeat())
        while len(rolls) < (at_least if done_once.is_set() else MAX_ROLLS):
            due += SECONDS_BETWEEN_ROLLS
            await asyncio.sleep(due - time.perf_counter())
            rolls.append(group.create_task(roll(next(turns), due)))
        await asyncio.wait(rolls)
        stop.set()
    return [each.result() for each in rolls]


def _photograph():
    """A 48-megapixel JPEG, with enough detail to be as large as a phone's."""
    size, file = (800, 600), io.BytesIO()
    noise = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    noise.resize(PHOTOGRAPH_SIZE, Image.Resampling.BILINEAR).save(file, "JPEG", quality=90)
    return file.getvalue()


async def _download(screen, path):
    async with screen.http.get(screen.address(path), headers=screen.headers) as response:
        assert response.status == 200
        return await response.read()


async def _upload(screen, path, field, content, expected_status):
    form = aiohttp.FormData()
    form.add_field(field, io.BytesIO(content), filename="upload")
    sending = {"data": form, "headers": screen.headers, "allow_redirects": False}
    async with screen.http.post(screen.address(path), **sending) as response:
        reply = await response.text()
    assert response.status == expected_status, reply[-300:]
