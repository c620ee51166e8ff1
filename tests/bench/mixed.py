"""Measures a roll while the load also has fights, remarks, typing, searches and TVs."""

from tests.bench import words
from tests.bench.playing import Editor, at_random, fetched, idle_medians, p95
from tests.bench.sites import sites


async def roll(table, chance):
    return await table.act()


async def end_turn(table, chance):
    async with table.acting:
        player, _ = next(table.turns)
        await table.tap(player, f"fighters/{player.scholar}/turn/", done="on")


async def attack(table, chance):
    foe = chance.choice(table.seeded["foes"])
    async with table.acting:
        player, skill = next(table.turns)
        await table.tap(player, f"{player.own}roll/", skill=skill, attack="on", targets=foe)


async def remark(table, chance):
    player, text = chance.choice(table.players), words.prose(chance, 80)
    async with table.acting:
        await table.tap(player, "say/", text=text)


async def autosave(table, chance):
    typed = " ".join(["", *words.words(chance, 2)])
    async with table.acting:
        await table.editor.append(typed)


async def search(table, chance):
    query = chance.choice(list(words.QUERIES.values()))
    await fetched(chance.choice(table.players), f"chronicle/find/?q={query}")


PERCENTAGES = {roll: 45, end_turn: 10, attack: 10, remark: 10, autosave: 15, search: 10}


async def measure(effort):
    async with sites({"setup": "mixed", "tables": 100}) as (http, [site]):
        tables = site.tables(http)
        fighting = [table for table in tables if "foes" in table.seeded]
        # The same idle roll as for the other ratios: six screens, and no fight.
        await tables[0].connect()
        idle, _ = await idle_medians(tables[0], 60 * effort)
        for table in tables[1:]:
            await table.connect()
        for table in tables:
            await table.connect_tv()
            table.editor = Editor(table.players[0], *table.seeded["note"])

        def choose_action(chance):
            [action] = chance.choices(list(PERCENTAGES), PERCENTAGES.values())
            return action(
                chance.choice(fighting if action in (end_turn, attack) else tables), chance
            )

        actions = await at_random(15 * effort, choose_action)
        mixed = p95([seconds for was_roll, seconds in actions if was_roll])
        return {
            "p95_mixed_over_idle": mixed / idle,
            "p95_mixed_ms": mixed * 1000,
            "rss_mixed_mb": site.megabytes(),
        }
