"""Seeded scenes, clocks and posts, undone in order and out of it."""

from contextlib import suppress
from copy import deepcopy

import pytest

from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Entry
from tests.support.generated_play import play_and_undo
from tests.support.generated_story import Storytelling
from tests.support.rollback import rolled_back

pytestmark = pytest.mark.slow


@pytest.mark.postgres
def test_the_story_keeps_every_invariant_and_undoes_exactly(either):
    play_and_undo(either, Storytelling, games=2, actions=100)


def test_no_undo_that_is_allowed_breaks_an_invariant(either):
    out_of_order = 0
    for seed in range(3):
        with rolled_back():
            cast = deepcopy(either)
            game, start = Storytelling(cast, seed), cast.revision
            for _ in range(50):
                _, act = game.rng.choice(list(game.verbs().values()))
                with suppress(Refusal, AlreadyDone):
                    act()
                entries = Entry.objects.filter(table=cast.table, revision__gt=start)
                for entry in entries.order_by("-revision")[1:5]:
                    with suppress(Refusal, AlreadyDone), rolled_back():
                        cast.undo(entry.card, revision=entry.revision)
                        game.check()
                        out_of_order += 1
    assert out_of_order > 100
