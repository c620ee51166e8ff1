"""Plays seeded random actions, checks the invariants after each, then undoes them all."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy

from django.apps import apps

from campaigns.models import DeanNotes
from rules.db.prepared_queries import prepared
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Card, Entry, Offer, Row, Table
from tests.support.rollback import rolled_back
from tests.support.setups.campaign_files import assert_survives_export

# How much likelier a verb is to be tried until its first success.
UNPROVEN_BOOST = 3
# A rare verb can miss by luck, so this many more games may be played before it counts as broken.
SPARE_GAMES = 4


def _query_for(model):
    """Compiled once, since writing these queries would take half of the test's time."""
    return prepared(lambda: model.objects.filter(removed=False).order_by("pk"))


ROW_QUERIES = [
    _query_for(model)
    for app in ("sheets", "campaigns")
    for model in apps.get_app_config(app).get_models()
    # Like all typed text, the Dean's notes are beyond undo's reach.
    if issubclass(model, Row) and model is not DeanNotes
] + [_query_for(Offer)]


def snapshot(cast):
    """Everything that an undo must put back."""
    rows = [
        [{**vars(row), "_state": None, "revision": None} for row in query()]
        for query in ROW_QUERIES
    ]
    cards = Card.objects.filter(removed=False).exclude(kind="note").order_by("pk")
    scene = ("scene", "scene_name", "elsewhere", "earlier_scenes")
    clocks = Table.objects.values("session", "in_session", "day", "hours", "closed_at", *scene)
    return rows, list(cards.values("state", "parent")), clocks.get(pk=cast.table.pk)


def play_and_undo(cast, start_game, games, actions):
    """Play that many seeded games, and fail if some verb succeeds in none of them.

    `start_game(cast, seed)` returns an object with `rng`, `check()` and `verbs()`. The last maps
    each verb's name to its present weight, which may be 0, and a function that tries it.
    """
    successes = Counter()
    for seed in range(games + SPARE_GAMES):
        print(f"Seed {seed}")
        with rolled_back():
            own_cast = deepcopy(cast)
            game = start_game(own_cast, seed)
            history = _play(own_cast, game, actions, successes)
            verbs = game.verbs()
            assert len(history) > actions / 3
            # Snapshots take in every Table, so the imported copy must not stay.
            with rolled_back():
                assert_survives_export(own_cast.dean)
            _undo(own_cast, history)
        never_succeeded = [name for name in verbs if not successes[name]]
        if seed + 1 >= games and not never_succeeded:
            return
    raise AssertionError(f"These verbs never succeeded: {never_succeeded}")


def _play(cast, game, actions, successes):
    """Return each action's revision, with the snapshot from before it."""
    history, before, revision = [], snapshot(cast), cast.revision
    for _ in range(actions):
        verbs = game.verbs()
        weights = [
            weight if successes[name] else weight * UNPROVEN_BOOST
            for name, (weight, _) in verbs.items()
        ]
        (name,) = game.rng.choices(list(verbs), weights)
        _, act = verbs[name]
        with suppress(Refusal, AlreadyDone):
            act()
        after, new_revision = snapshot(cast), cast.revision
        if new_revision == revision:
            assert after == before, name
        else:
            successes[name] += 1
            history.append((new_revision, before))
            game.check()
        before, revision = after, new_revision
    return history


def _undo(cast, history):
    for revision, before in reversed(history):
        cast.undo(Entry.objects.get(table=cast.table, revision=revision).card, revision=revision)
        assert snapshot(cast) == before
