"""Long texts are merged while the write lock is free, and still against what is stored."""

import pytest
from django.db import connection

from campaigns.autosave import actions as autosave
from campaigns.models import Page
from rules.models import EditConflict
from rules.text import diff, outside_lock
from tests.support.setups.chronicle_pages import PLACE, jot, text_of, write

BASE = " ".join(f"word{number}" for number in range(200))


@pytest.fixture
def page(cast):
    return jot(cast.player, PLACE, "Minutes", BASE)


def before_each_diff(monkeypatch, call):
    """It is told whether an action's transaction is open."""
    depth, matcher = len(connection.atomic_blocks), diff._Matcher

    def spy(*tokens):
        call(len(connection.atomic_blocks) > depth)
        return matcher(*tokens)

    monkeypatch.setattr(diff, "_Matcher", spy)


def test_no_diff_of_a_save_a_clash_or_its_resolution_is_under_the_lock(cast, page, monkeypatch):
    locked = []
    before_each_diff(monkeypatch, locked.append)
    write(cast.dean, page, BASE.replace("word7 ", "seven ").replace("word9 ", "nine "))
    for word, other in (("word7 ", "sept "), ("word9 ", "neuf ")):
        autosave.save_text(cast.player, page.uid, "text", BASE.replace(word, other), seen=BASE)
    conflict = EditConflict.objects.get().uid
    autosave.resolve_conflict(cast.player, conflict, keep=True)
    autosave.keep_both_versions(cast.player, conflict)
    assert set(locked) == {False}
    assert {"seven", "sept", "nine", "neuf"} <= set(text_of(page).split())


def test_a_save_ends_and_loses_nothing_though_the_text_keeps_changing(cast, page, monkeypatch):
    added = []

    def type_meanwhile(is_locked):
        if not is_locked:
            added.append(f" more{len(added)}")
            Page.objects.filter(pk=page.pk).update(text=BASE + "".join(added))

    before_each_diff(monkeypatch, type_meanwhile)
    autosave.save_text(cast.player, page.uid, "text", f"Mine {BASE}", seen=BASE)
    assert len(added) >= outside_lock.MAX_RETRIES
    assert text_of(page) == f"Mine {BASE}{''.join(added)}"
