"""Asking for other writers' edits is free, unless the answer needs a diff."""

from contextlib import contextmanager

import pytest

from campaigns.autosave import actions as autosave
from rules import rate_limits
from rules.text import actions as text_actions
from rules.text.diff import apply_edits
from tests.support.setups.chronicle_pages import PLACE, jot, write


@pytest.fixture
def fetch(cast):
    page = jot(cast.player, PLACE, "Gate", "Iron\nbars")
    write(cast.dean, page, "Iron\nbars, rusted")
    cast.player.is_rate_limited = True
    return lambda text: autosave.save_text(cast.player, page.uid, "text", text, seen=text)


def test_only_a_fetch_that_needs_a_diff_is_counted(fetch, monkeypatch):
    monkeypatch.setattr(rate_limits, "ACTION_LIMIT", rate_limits.RateLimit("fetching", 1, 60))
    for text in ("Iron\nbars, rusted", "Iron\nbars", "Iron\r\nbars", "Never stored", "Iron\nbars"):
        fetched = fetch(text)
        assert apply_edits(fetched.edits, fetched.own) == "Iron\nbars, rusted"
    with pytest.raises(rate_limits.RateLimitExceeded):
        fetch("Never stored")


def test_the_snapshot_ends_before_the_diff(fetch, monkeypatch):
    merge, steps = text_actions.merge, []

    @contextmanager
    def snapshot():
        yield
        steps.append("end of snapshot")

    def spy(*texts, **options):
        steps.append("merge")
        return merge(*texts, **options)

    monkeypatch.setattr(autosave, "read_snapshot", snapshot)
    monkeypatch.setattr(text_actions, "merge", spy)
    fetch("Never stored")
    assert steps == ["end of snapshot", "merge"]
