"""Times search and a person's page on a log of 100,000 cards: python -m tests.bench.search"""

import os
import statistics
import time

import django

CARDS, BATCH = 100_000, 5_000


def long_log(cast):
    """Copies of a real roll, with a mention of the Proctor in every hundredth."""
    from rules.log import search_index
    from rules.models import Card, Table, new_uid

    roll = cast.roll(6, 2, skill=cast.rhetoric)
    for start in range(100, 100 + CARDS, BATCH):
        cards = Card.objects.bulk_create(
            Card(
                table=cast.table,
                uid=new_uid(),
                kind=roll.kind,
                state=roll.state,
                subject=roll.subject,
                position=position,
                session=position // 600,
                words="" if position % 100 else "The Proctor watches",
            )
            for position in range(start, start + BATCH)
        )
        search_index.index_cards(cards)
    Table.objects.update(revision=100 + CARDS, session=CARDS // 600)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    from campaigns.chronicle import actions
    from tests.support.cast import Cast, client_for

    cast = Cast()
    proctor = actions.get_or_create_page(cast.player, "person", "The Proctor")
    long_log(cast)
    player = client_for(cast.player)
    for name, path in {
        "a search that finds nothing": f"{cast.url('find')}?q=nowhere",
        "a search that finds much": f"{cast.url('find')}?q=proctor",
        "a person's page": cast.url("page", proctor.uid),
    }.items():
        times = []
        for _ in range(9):
            began = time.perf_counter()
            assert player.get(path).status_code == 200
            times.append(time.perf_counter() - began)
        print(f"{name}: {statistics.median(times) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
