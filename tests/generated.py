"""Plays seeded actions, checking after each, then undoes them all."""

from contextlib import suppress

from django.apps import apps

from campaigns.actions.founding import erase
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Offer, Row, Table
from rules.recording import AlreadyDone
from tests.files import assert_travels_whole


def snapshot(cast):
    def rows(found):
        return [{**row, "revision": 0} for row in found.order_by("pk").values()]

    models = [
        model
        for app in ("sheets", "campaigns")
        for model in apps.get_app_config(app).get_models()
        if issubclass(model, Row)
    ]
    cards = Card.objects.filter(removed=False).exclude(kind="note").order_by("pk")
    clocks = Table.objects.values("session", "in_session", "day", "hours", "scene", "closed_at")
    return (
        [rows(model.objects.filter(removed=False)) for model in (*models, Offer)],
        list(cards.values("state", "parent")),
        clocks.get(pk=cast.table.pk),
    )


def play_and_undo(cast, play, actions):
    history, before = [], snapshot(cast)
    for _ in range(actions):
        revision = cast.revision
        with suppress(Refusal, AlreadyDone):
            play.act()
        after = snapshot(cast)
        if cast.revision == revision:
            assert after == before
        else:
            history.append((cast.revision, before))
            play.check()
        before = after

    assert len(history) > actions / 3
    # The copy is erased again, since the snapshots take in every Table.
    erase(assert_travels_whole(cast.dean).table)
    for revision, before in reversed(history):
        cast.undo(Entry.objects.get(table=cast.table, revision=revision).card, revision=revision)
        assert snapshot(cast) == before
