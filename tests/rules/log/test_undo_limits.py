"""Undo and ending a session hold the write lock, so their work must not grow with the log."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from campaigns.sessions import actions as sessions
from campaigns.sessions import recaps
from campaigns.story.posts import actions as posts
from rules.db.prepared_queries import _RowBuilder
from rules.engine.refusal import Refusal
from rules.models import Change, Entry, Table
from tests.support.cast import character_state
from tests.support.database_work import steps_of

LATER = 2000


def repeat_last_entry(cast, times):
    last = Entry.objects.filter(table=cast.table).latest("pk")
    changes = list(
        last.changes.filter(kind=Change.Kind.SET).values("kind", "model", "row", "field")
    )
    same = {"table": cast.table, "card": last.card, "payload": {}, "undo": last.undo}
    entries = Entry.objects.bulk_create(
        Entry(revision=last.revision + n, summary=f"Copy {n}", **same) for n in range(1, times + 1)
    )
    Change.objects.bulk_create(Change(entry=e, **change) for e in entries for change in changes)
    Table.objects.filter(pk=cast.table.pk).update(revision=last.revision + times)


@contextmanager
def reading_little():
    loaded = []

    def count(sender, **_):
        loaded.append(sender)

    post_init.connect(count)
    prepared_rows = patch.object(_RowBuilder, "build", autospec=True, side_effect=_RowBuilder.build)
    with CaptureQueriesContext(connection) as queries, prepared_rows as built:
        yield
    post_init.disconnect(count)
    assert len(loaded) + built.call_count < 60
    assert len(queries) < 40


def test_an_old_entry_is_refused_by_its_newest_dependent_alone(cast):
    old = cast.set(cast.margot, stress=1)
    cast.set(cast.margot, stress=2)
    repeat_last_entry(cast, LATER)
    with reading_little(), pytest.raises(Refusal, match=f"First undo: Copy {LATER}$"):
        cast.undo(old)


def test_an_old_entry_is_undone_without_reading_changes_to_other_fields(cast):
    old = cast.set(cast.margot, stress=1)
    cast.set(cast.margot, rest=2)
    repeat_last_entry(cast, LATER)
    with reading_little():
        cast.undo(old)
    assert (character_state(cast.margot).stress, character_state(cast.margot).rest) == (0, 2)


def test_a_card_of_many_entries_is_undone_without_a_query_for_each(cast):
    card = cast.roll(5)
    repeat_last_entry(cast, 200)
    with CaptureQueriesContext(connection) as queries:
        cast.undo(card)
    assert len(queries) < 40
    assert not Entry.objects.filter(card=card, undone_by=None).exists()


def test_neither_undo_nor_a_recap_scans_the_changes_to_other_fields(cast):
    sessions.start_session(cast.dean)
    old = cast.set(cast.margot, stress=1)
    cast.set(cast.margot, rest=2)
    repeat_last_entry(cast, LATER)
    # A scan takes several instructions for each row.
    assert steps_of(lambda: cast.undo(old)) < LATER / 100 * 3
    assert steps_of(lambda: sessions.end_session(cast.dean)) < LATER / 100 * 3


def test_a_recap_is_drafted_again_if_the_table_acted_before_the_lock_was_taken(cast, monkeypatch):
    sessions.start_session(cast.dean)
    card, draft = posts.say(cast.player, "The bell rang"), recaps.draft_recap_text

    def draft_then_keep_a_card(table):
        monkeypatch.undo()
        text = draft(table)
        sessions.set_kept_for_recap(cast.player, card.uid, kept=True)
        return text

    monkeypatch.setattr(recaps, "draft_recap_text", draft_then_keep_a_card)
    assert "The bell rang" in sessions.end_session(cast.dean).text
