"""Seeded play, checking after every action what must always hold."""

import random
from contextlib import suppress

import pytest

from rules.engine.claims import Effect
from rules.engine.dice import RandomDice
from rules.engine.refusal import Refusal
from rules.engine.tracks import TRACKS
from rules.models import Card, Entry, Offer
from rules.recording import AlreadyDone
from sheets.actions import amending, asking, numbers, rolling
from sheets.cards import Tested
from sheets.choices import Choices
from sheets.models import Scholar
from tests.cast import standing


def snapshot():
    return (
        [scholar.standing for scholar in Scholar.objects.all()],
        list(
            Card.objects.filter(kind=Tested.kind, removed=False)
            .order_by("pk")
            .values("state", "parent")
        ),
        set(Offer.objects.filter(removed=False).values_list("card", "subject")),
    )


def act(cast, rng):
    dice, dean = RandomDice(rng), cast.dean
    one, other = rng.sample([cast.margot, cast.corvin], 2)
    recent = Card.objects.filter(kind=Tested.kind).order_by("-pk").values_list("uid", flat=True)[:3]
    card = rng.choice(list(recent) or [""])
    choices = Choices(
        push=rng.random() < 0.3,
        background=rng.random() < 0.6,
        penalties=rng.choice([(), (), (4,), (6, 4)]),
        ally=rng.choice(["", "", "", other]),
        helps=rng.choice(["", "", other, card]),
        serendipity=rng.random() < 0.8,
        ruling=rng.choice([0, 0, 4]),
    )
    rng.choice(
        [
            lambda: rolling.roll_test(dean, one, choices, dice),
            lambda: rolling.roll_test(dean, one, choices, dice),
            lambda: amending.amend_test(dean, card, choices, dice),
            lambda: amending.choose_effect(
                dean, card, rng.choice(list(Effect)), rng.choice(list(Effect))
            ),
            lambda: amending.spend_serendipity(dean, card),
            lambda: asking.give_advantage(dean, one, other),
            lambda: numbers.deal_stress(dean, one, rng.randint(1, 4)),
            lambda: numbers.clear_stress(dean, one, rng.randint(1, 6)),
            lambda: numbers.set_number(
                dean, one, rng.choice(["rest", "blood_marks"]), rng.randint(0, 9)
            ),
        ]
    )()


@pytest.mark.parametrize("seed", range(5))
def test_play_stays_in_bounds_and_undoes_exactly(cast, seed):
    rng, history = random.Random(seed), []
    for _ in range(70):
        before, revision = snapshot(), cast.revision
        with suppress(Refusal, AlreadyDone):
            act(cast, rng)
        if cast.revision == revision:
            assert snapshot() == before
            continue
        history.append((cast.revision, before))
        for scholar in (standing(cast.margot), standing(cast.corvin)):
            assert all(0 <= scholar.value(track) <= scholar.most(track) for track in TRACKS)
            assert scholar.stress >= 5 or not scholar.cursed
            assert len({item.key for item in scholar.bank}) == len(scholar.bank)
        tests = Card.objects.filter(kind=Tested.kind, removed=False)
        owing = {(card.pk, card.subject) for card in tests if Tested.of(card).roll.owes_effect}
        assert snapshot()[2] == owing
        for uid in (cast.margot, cast.corvin):
            claims = [Tested.of(card).roll.claim for card in tests if card.subject == uid]
            assert standing(uid).serendipity + sum(claim.serendipity for claim in claims) == 4
            # Each Momentum that was taken is either still banked or in exactly one test.
            held = [*standing(uid).bank, *(item for claim in claims for item in claim.banked)]
            taken = sum(claim.effect is Effect.MOMENTUM for claim in claims)
            assert taken == sum(item.source == "Momentum" for item in held)

    assert len(history) > 25
    for revision, before in reversed(history):
        cast.undo(Entry.objects.get(table=cast.table, revision=revision).card, revision=revision)
        assert snapshot() == before
