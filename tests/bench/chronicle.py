"""Measures searching, reading and saving in a Chronicle of 2,000 pages, against one of 200."""

import asyncio
import re
from functools import partial

from tests.bench import words
from tests.bench.playing import Editor, fetched, medians_in_turns, timed
from tests.bench.sites import sites

FOLLOWS = re.compile(r'data-follows="([^"]*)"')
FRONT_PAGE = "chronicle/"


async def search(query, table):
    results = await fetched(table.players[0], f"chronicle/find/?q={query}")
    assert "/pages/" in results, f"No page was found for {query}."


async def read_note(table):
    await fetched(table.players[0], f"pages/{table.editor.uid}/")


async def read_person(table):
    await fetched(table.players[0], f"pages/{table.seeded['person']}/")


async def read_front_page(table):
    await fetched(table.players[0], FRONT_PAGE)


async def save_with_readers(table):
    """Each reader's front page fetches itself again if the news names something that it follows."""

    async def follow(reader, revision):
        await reader.reaches(revision)
        if reader.touched & table.followed:
            await fetched(reader, FRONT_PAGE)

    readers = [follow(reader, reader.revision + 1) for reader in table.players[1:4]]
    await asyncio.gather(table.editor.append(" and more"), *readers)


PARTS = {
    **{f"search_{name}": partial(search, query) for name, query in words.QUERIES.items()},
    "page": read_note,
    "person": read_person,
    "front": read_front_page,
    "save": save_with_readers,
}


async def measure(effort):
    wanted = ({"setup": "chronicle", "pages": pages} for pages in (2000, 200))
    async with sites(*wanted) as (http, both):
        tables = [site.tables(http)[0] for site in both]
        for table in tables:
            await table.connect()
            table.editor = Editor(table.players[0], *table.seeded["note"])
            front_page = await fetched(table.players[1], FRONT_PAGE)
            table.followed = set(" ".join(FOLLOWS.findall(front_page)).split())
        ratios, times = {}, {}
        for name, part in PARTS.items():
            big, small = await medians_in_turns(
                lambda table, part=part: timed(part(table)), tables, 11 * effort, warm_up=2
            )
            ratios[f"big_chronicle_{name}"] = big / small
            times[f"big_chronicle_{name}_ms"] = big * 1000
    return {"big_chronicle_ratio": max(ratios.values()), **ratios, **times}
