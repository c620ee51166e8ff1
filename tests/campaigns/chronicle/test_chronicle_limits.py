"""Reading and searching stay cheap in the largest Chronicle."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.autosave import actions as autosave
from campaigns.chronicle import links, reveals, summaries
from campaigns.chronicle.index.page_index import index_in_batches
from campaigns.models import Page, SealedHalf
from campaigns.sessions import actions as sessions
from rules.db import prepared_queries
from rules.log import recording
from rules.text.diff import apply_edits
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import NOTE, PERSON, jot


def test_a_glimpse_folds_a_page_once_and_only_for_a_search(monkeypatch):
    page, folded = Page(text="\nFirst\n" + "café\n" * 3000 + "The Café Noir\nLast"), []
    fold_letters = summaries.fold_case_and_accents
    monkeypatch.setattr(
        summaries, "fold_case_and_accents", lambda t: folded.append(t) or fold_letters(t)
    )
    assert (summaries.page_summary(page).excerpt, len(folded)) == ("First", 0)
    assert (summaries.page_summary(page, "cafe noir").excerpt, len(folded)) == ("The Café Noir", 1)


def add_pages(cast, start, count):
    """Each has the word "lantern", and links to Hale and to the next."""
    pages = Page.objects.bulk_create(
        Page(
            table=cast.table,
            kind=PERSON if number % 2 else NOTE,
            title=f"Page {number}",
            text=f"A lantern for [[Hale]] and [[Page {number + 1}]]",
        )
        for number in range(start, start + count)
    )
    SealedHalf.objects.bulk_create(SealedHalf(table=cast.table, page=page) for page in pages)
    index_in_batches(Page.objects.filter(table=cast.table))


def test_the_pages_that_a_request_loads_do_not_grow_with_the_chronicle(cast, monkeypatch):
    sessions.start_session(cast.dean)
    hale = jot(cast.player, PERSON, "Hale", "Knows [[Page 1]]")
    reveals.show_on_tv(cast.dean, hale.uid)
    client, loaded, load = client_for(cast.player), [], Page.from_db
    monkeypatch.setattr(Page, "from_db", lambda *row: loaded.append(row) or load(*row))
    build = prepared_queries._RowBuilder.build
    monkeypatch.setattr(
        prepared_queries._RowBuilder, "build", lambda *row: loaded.append(row) or build(*row)
    )

    def costs(size):
        requests = [
            lambda: client.get(cast.url("find"), {"q": "lantern"}),
            lambda: client.get(cast.url("find"), {"q": "a"}),
            lambda: client.get(cast.url("page", hale.uid)),
            lambda: client.get(cast.url("front")),
            lambda: client.get(cast.url("contents")),
            lambda: client.get(cast.url("shelf"), {"kind": "person"}),
            lambda: client.get(f"/tv/{cast.campaign.screen_key}/"),
            lambda: client.post(cast.url("jot"), {"kind": "person", "q": f"New {size}"}),
            lambda: client.post(cast.url("page", Page.objects.last().uid), {"name": f"Old {size}"}),
        ]
        counts = []
        for request in requests:
            loaded.clear()
            with CaptureQueriesContext(connection) as queries:
                assert request().status_code == 200
            counts.append((len(loaded), len(queries)))
        return counts

    add_pages(cast, 0, 15)
    costs("to warm the caches")
    small = costs("small")
    add_pages(cast, 15, 60)
    assert costs("large") == small


def test_backlinks_are_shown_a_few_at_a_time(cast):
    hale = jot(cast.player, PERSON, "Hale")
    add_pages(cast, 0, 70)
    address, shown = cast.url("page", hale.uid), []
    while address:
        panel = client_for(cast.player).get(address).text
        shown.append(re.findall(r"<b>Page (\d+)</b>", panel))
        more = re.search(r'hx-get="([^"]+\?skip=\d+)" data-refines', panel)
        address = more[1] if more else None
    assert list(map(len, shown)) == [12, 50, 8]
    assert [int(number) for each in shown for number in each] == list(range(70))


def test_secret_pages_do_not_decide_which_spellings_of_a_link_count(cast, monkeypatch):
    monkeypatch.setattr(links, "MAX_SPELLINGS", 2)
    hale = jot(cast.player, PERSON, "Hale")
    jot(cast.dean, NOTE, "Prep", "[[HALE]] [[HALe]] [[HAle]]")
    note = jot(cast.player, NOTE, "Notes", "[[hale]]")
    assert links.backlink_ids(cast.player, hale, peek=False, limit=5) == [note.pk]


def test_fetching_another_writers_edits_takes_no_lock(cast, monkeypatch):
    page = jot(cast.player, NOTE, "Notes", "One two")
    monkeypatch.delattr(recording, "write_transaction")
    with CaptureQueriesContext(connection) as queries:
        saved = autosave.save_text(cast.other_player, page.uid, "text", "One", seen="One")
    assert apply_edits(saved.edits, "One") == "One two"
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
