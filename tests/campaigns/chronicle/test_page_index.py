"""The index answers as reading every page would, and no secret or erased word stays in it."""

import random
from contextlib import suppress

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.finding import search_box, word_search
from campaigns.chronicle.index import page_index, trigram_index
from campaigns.chronicle.index.page_index import lookup_key
from campaigns.chronicle.links import backlink_ids, resolver_for
from campaigns.chronicle.markdown.link_syntax import Link
from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.permissions import may_see, pages_for
from campaigns.chronicle.summaries import page_summaries, page_summary
from campaigns.chronicle.versions import erasure
from campaigns.home import actions as home
from campaigns.models import Page, PageLink, PageName, PageSearchEntry, PageWords
from rules.engine.refusal import Refusal
from rules.log.search_index import matches, name_key, unaccented_key
from rules.models import Card, Seat
from sheets.ink.debts import actions as debts
from tests.support.setups.campaign_files import exported, imported
from tests.support.setups.chronicle_pages import NOTE, PERSON, PLACE, jot, write

INDEX_MODELS = (PageWords, PageSearchEntry, PageName, PageLink)
NAMES = ["Ash", "the ash", "Lady Ash", "René", "Rene", "The Thé Room", "Thé Room", "図書館"]
NAMES += ["★", "The ★", "The", "?!", "Ørsted", "Bell-tower"]
WORDS = ["lantern", "Café", "STRASSE", "straße", "古い図書館の鍵", "50%", "a_b", "मोर", "\n"]
QUERIES = ["a", "sh", "ash", "ANTER", "cafe lan", "図", "図書", "図書館の", "ß", "lady lantern"]
QUERIES += ["rene", "50", "b a", "मोर", "orsted o", 'the" OR "x', "nowhere"]


def read_every_page(seat, peek):
    pages = Page.objects.filter(table=seat.table_id, removed=False).select_related("sealed")
    return [page for page in pages if may_see(seat, page, peek=peek)]


def expected_search(pages, query, with_sealed):
    sealed = {page: page.sealed.text if with_sealed else "" for page in pages}
    found = [p for p in pages if matches(" ".join((*p.names, p.text, sealed[p])), query)]
    found.sort(key=lambda page: (not matches(page.title, query), len(page.title)))
    return [page_summary(page, query, sealed[page]) for page in found]


def assert_index_agrees(seat, peek, rng):
    pages = read_every_page(seat, peek)
    visible = [page.pk for page in pages_for(seat, peek=peek)]
    assert page_summaries(visible) == [page_summary(page) for page in pages]
    for query in rng.sample(QUERIES, 5):
        expected = expected_search(pages, query, peek and seat.is_dean)
        found = search_box.search_chronicle(seat, query, peek=peek)
        shown = search_box.MAX_PAGE_RESULTS
        assert list(found.pages) == expected[:shown], query
        assert (found.pagers["pages"].total if found.pages else 0) == len(expected), query
    links = {public: LinkResolver(pages, public_text=public) for public in (True, False)}
    for name in rng.sample(NAMES, 4):
        for public, resolver in links.items():
            indexed = resolver_for(seat, [Link(name)], peek=peek, public_text=public)
            assert indexed.fitting(Link(name)) == resolver.fitting(Link(name))
    for page in rng.sample(pages, min(4, len(pages))):
        sources = [
            each.pk
            for each in pages
            if each != page and page in links[each.is_public].in_text(each.text)
        ]
        assert backlink_ids(seat, page, peek=peek, limit=3) == sources[:3]


def assert_index_agrees_for_all(table, rng):
    for seat in Seat.objects.filter(table=table):
        for peek in (False, True):
            assert_index_agrees(seat, peek, rng)


def random_text(rng):
    return " ".join(rng.sample(WORDS, 3) + [f"[[{name}]]" for name in rng.sample(NAMES, 3)])


def verbs(cast, rng):
    """Each takes a Seat and a page."""

    def name():
        return rng.choice(NAMES)

    def create(seat, page):
        kind, private = rng.choice([(PERSON, False), (PLACE, False), (NOTE, False), (NOTE, True)])
        jot(seat, kind, name(), random_text(rng), private=private)

    def erase(seat, page):
        chronicle.delete_page(seat, page.uid)
        erasure.erase_page(seat, page.uid)

    def restore(seat, page):
        deleted = list(Page.objects.filter(removed=True)) or [page]
        chronicle.restore_page(seat, rng.choice(deleted).uid)

    def debt(seat, page):
        debts.record_debt(cast.player, cast.margot, name(), "A key", owes=True)
        if rng.random() < 0.5:
            cast.undo(Card.objects.latest("position"))

    return [
        *[create] * 4,
        erase,
        restore,
        debt,
        lambda seat, page: write(seat, page, random_text(rng)),
        lambda seat, page: write(cast.dean, page.sealed, random_text(rng)),
        lambda seat, page: chronicle.rename_page(seat, page.uid, name()),
        lambda seat, page: chronicle.rename_page(cast.dean, page.uid, name()),
        lambda seat, page: reveals.reveal_page(cast.dean, page.uid),
        lambda seat, page: reveals.reveal_page(cast.dean, page.uid, cast.player.uid),
        lambda seat, page: chronicle.delete_page(seat, page.uid),
        lambda seat, page: erasure.erase_history(cast.dean, page.uid),
    ]


def play(cast, rng, actions):
    choices = verbs(cast, rng)
    for _ in range(actions):
        seat = rng.choice([cast.dean, cast.dean, cast.player, cast.other_player])
        with suppress(Refusal):
            rng.choice(choices)(seat, rng.choice(read_every_page(seat, peek=True)))


def index_rows():
    rows = [model.objects.values() for model in INDEX_MODELS]
    return [sorted(str({**row, "id": None}) for row in each) for each in rows]


def stored_words():
    """All that the index holds, with the blocks in which FTS5 keeps its trigrams."""
    stored = str(index_rows()).encode()
    if trigram_index.has_fts_table():
        with connection.cursor() as cursor:
            for shadow, column in (("data", "block"), ("idx", "term")):
                cursor.execute(f"SELECT {column} FROM {trigram_index.NAME}_{shadow}")
                stored += b"".join(bytes(block or b"") for (block,) in cursor.fetchall())
    return stored


def drop_triggers():
    """On PostgreSQL, which has none, it drops the index."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # It alters no table that has foreign keys still to be checked.
            connection.check_constraints()
            cursor.execute(f"DROP INDEX {trigram_index.NAME}")
        else:
            for name in trigram_index.TRIGGERS:
                cursor.execute(f"DROP TRIGGER {name}")


def drop_trigram_index():
    drop_triggers()
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE IF EXISTS {trigram_index.NAME}")


def finish_migrating():
    if connection.vendor == "postgresql":
        connection.check_constraints()
    emit_post_migrate_signal(0, False, connection.alias, plan=[])


def pages_found(seat, query):
    return word_search.matching_page_ids(seat, query, peek=False)


@pytest.mark.slow
@pytest.mark.postgres
@pytest.mark.parametrize(("seed", "has_trigrams"), [(1, True), (2, False)])
def test_search_and_links_equal_those_from_reading_every_page(
    cast, monkeypatch, seed, has_trigrams
):
    monkeypatch.setattr(search_box, "MAX_PAGE_RESULTS", 4)
    if not has_trigrams:
        drop_trigram_index()
    rng = random.Random(seed)
    for _ in range(2):
        play(cast, rng, 45)
        assert_index_agrees_for_all(cast.table, rng)
    assert_index_agrees_for_all(imported(exported(cast.dean)).table, rng)

    written = index_rows()
    for model in INDEX_MODELS:
        model.objects.all().delete()
    finish_migrating()
    assert index_rows() == written


def test_the_database_has_its_trigram_index(db):
    with connection.cursor() as cursor:
        indexes = connection.introspection.get_constraints(cursor, PageWords._meta.db_table)
    assert trigram_index.has_fts_table() or trigram_index.NAME in indexes


def test_a_database_that_refuses_a_trigram_index_still_searches(cast, monkeypatch):
    drop_trigram_index()
    monkeypatch.setitem(trigram_index.CREATE, connection.vendor, ["CREATE EXTENSION not_installed"])
    page_index.complete_index()
    page = jot(cast.player, NOTE, "Ledger", "A lantern")
    assert word_search.matching_page_ids(cast.player, "anter", peek=False) == [page.pk]


def test_migrating_mends_an_index_whose_triggers_were_dropped(cast):
    page = jot(cast.player, NOTE, "Ledger", "A lantern")
    drop_triggers()
    write(cast.player, page, "A candle")
    finish_migrating()
    assert [pages_found(cast.player, word) for word in ("lantern", "candle")] == [[], [page.pk]]
    write(cast.player, page, "A torch")
    assert [pages_found(cast.player, word) for word in ("candle", "torch")] == [[], [page.pk]]


def test_migrating_part_of_the_way_leaves_the_index_alone(cast):
    PageWords.objects.all().delete()
    recorder = MigrationRecorder(connection)
    recorder.migration_qs.filter(app="campaigns", name__gte="0006_page_index").delete()
    finish_migrating()
    assert not PageWords.objects.exists()


def test_the_filter_for_visibility_agrees_with_may_see(cast):
    for private in (False, True):
        for hidden in (False, True):
            for author in (None, cast.dean, cast.player):
                for confidants in ([], [cast.player.uid], [f"{cast.other_player.uid}x"]):
                    fields = {"private": private, "hidden": hidden, "confidants": confidants}
                    Page.objects.create(table=cast.table, title="Ledger", author=author, **fields)
    for seat in Seat.objects.filter(table=cast.table):
        for peek in (False, True):
            seen = read_every_page(seat, peek)
            assert list(pages_for(seat, peek=peek)) == seen
            ledgers = [page.pk for page in seen if page.title == "Ledger"]
            assert word_search.matching_page_ids(seat, "ledger", peek=peek) == ledgers


def test_names_that_a_link_could_confuse_share_a_lookup_key():
    for one in NAMES:
        for other in NAMES:
            if name_key(one) == name_key(other) or unaccented_key(one) == unaccented_key(other):
                assert lookup_key(one) == lookup_key(other)


def erase_the_page(cast, page):
    chronicle.delete_page(cast.dean, page.uid)
    erasure.erase_page(cast.dean, page.uid)


def erase_its_history(cast, page):
    write(cast.dean, page, "Nothing"), write(cast.dean, page.sealed, "")
    chronicle.rename_page(cast.dean, page.uid, "Ledger")
    erasure.erase_history(cast.dean, page.uid)


def delete_the_campaign(cast, page):
    home.delete_campaign(cast.dean, cast.campaign.name)


@pytest.mark.parametrize("erase", [erase_the_page, erase_its_history, delete_the_campaign])
def test_erased_words_leave_the_index(cast, monkeypatch, erase):
    monkeypatch.setattr(trigram_index, "MERGE_STEP", 1)
    rng = random.Random(1)
    for number in range(3):
        jot(cast.player, NOTE, f"Other {number}", rng.randbytes(5000).hex(" ", 4))
    # FTS5 leaves out the bytes that a trigram shares with the one before, so these differ early.
    secrets = ["жук", "秘密鍵", "𐐨𐐩𐐪", "ღამ"]
    page = jot(cast.player, NOTE, secrets[0], f"{secrets[1]} [[{secrets[2]}]]")
    write(cast.dean, page.sealed, secrets[3])
    assert all(each.encode() in stored_words() for each in secrets)
    erase(cast, page)
    trigram_index.purge_if_requested()
    assert [each for each in secrets if each.encode() in stored_words()] == []


def test_erasing_wakes_the_purge_and_does_not_wait_for_it(cast, django_capture_on_commit_callbacks):
    page = jot(cast.player, NOTE, "жук")
    trigram_index.purge_requested.clear()
    with django_capture_on_commit_callbacks(execute=True):
        erase_the_page(cast, page)
        assert not trigram_index.purge_requested.is_set()
    needs_purge = trigram_index.has_fts_table()
    assert trigram_index.purge_requested.is_set() == needs_purge
    assert ("жук".encode() in stored_words()) == needs_purge


def test_a_purge_that_is_cut_short_or_overtaken_is_done_again(
    cast, monkeypatch, django_assert_max_num_queries
):
    first, second = (jot(cast.player, NOTE, title) for title in ("жук", "ღამ"))
    erase_the_page(cast, first)

    def stop(step):
        raise SystemExit

    def erase_meanwhile(step):
        erase_the_page(cast, second)

    for interruption in (stop, erase_meanwhile):
        with monkeypatch.context() as patch, suppress(SystemExit):
            patch.setattr(trigram_index, "_merge_segments", interruption)
            trigram_index.purge_if_requested()
    trigram_index.purge_if_requested()
    erased = Page.objects.filter(title="Erased")
    for page in (first, second):
        assert (page.title.encode() not in stored_words()) == (page in erased)
    with django_assert_max_num_queries(2):
        trigram_index.purge_if_requested()
