"""After any action, the old page plus its news equals a fresh load."""

import random
from contextlib import suppress

import pytest

from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Entry
from tests.campaigns.games.test_two_games import requests_about_joss
from tests.sheets.ink.generated.test_generated_fights import Fight
from tests.sheets.ink.generated.test_generated_play import Play
from tests.support import dice
from tests.support.cast import client_for
from tests.support.generated_story import Storytelling
from tests.support.open_pages import OpenPages
from tests.support.rollback import rolled_back
from tests.support.routes import requests_about_corvin

pytestmark = pytest.mark.slow
ACTIONS = 50


@pytest.mark.parametrize(
    ("fixture", "game_class"),
    [("cast", Play), ("cast", Fight), ("cast", Storytelling), ("ship", Storytelling)],
)
def test_pages_follow_seeded_play_and_its_undoing(request, db, fixture, game_class):
    cast = request.getfixturevalue(fixture)
    game = game_class(cast, 1)
    pages, start = OpenPages(cast.table, game.rng), cast.revision
    for _ in range(ACTIONS):
        verbs = game.verbs()
        [name] = game.rng.choices(list(verbs), [weight for weight, _ in verbs.values()])
        with suppress(Refusal, AlreadyDone):
            verbs[name][1]()
        pages.check(name)
    for entry in Entry.objects.filter(revision__gt=start).order_by("-revision")[:10]:
        cast.undo(entry.card, revision=entry.revision)
        pages.check(f"undo {entry.summary}")
    assert pages.compared > ACTIONS * 2


@pytest.mark.parametrize(
    ("fixture", "requests_about", "actions"),
    [("cast", requests_about_corvin, 130), ("ship", requests_about_joss, 30)],
)
def test_pages_follow_a_tap_on_every_route(request, db, fixture, requests_about, actions):
    cast = request.getfixturevalue(fixture)
    requests = requests_about(cast)
    opened, dean = OpenPages(cast.table, random.Random(1)), client_for(cast.dean)
    acted = 0
    for route, (path, body) in requests.items():
        with rolled_back():
            before = cast.revision
            dice.load()
            dean.post(path, body)
            if route != "delete_campaign" and cast.revision > before:
                opened.copy().check(route)
                acted += 1
    assert acted >= actions
