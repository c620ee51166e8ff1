"""Seeded play, checking after every action what must always hold."""

import random
from dataclasses import replace

import pytest

from campaigns.actions import sessions
from rules.engine.advancing import Buy, options
from rules.engine.claims import Answer, Effect, Load, Tag, Trial
from rules.engine.dice import RandomDice
from rules.engine.tracks import STARTING_XP, TRACKS
from rules.models import Card, Offer
from rules.packs import starter
from sheets.actions import (
    amending,
    asking,
    belongings,
    clocks,
    dealing,
    debts,
    ink,
    making,
    numbers,
    rolling,
    tokens,
)
from sheets.build import Holdings
from sheets.cards import Tested
from sheets.choices import Choices
from sheets.models import Advance, Debt, Scholar, Talent
from tests.generated import play_and_undo


class Play:
    def __init__(self, cast, seed):
        self.cast, self.rng = cast, random.Random(seed)
        self.awarded = self.paid_to_dean = 0

    def any_of(self, model, **where):
        uids = (
            model.objects.filter(removed=False, **where)
            .order_by("-pk")
            .values_list("uid", flat=True)
        )
        return self.rng.choice(list(uids[:3]) or [""])

    def award(self):
        clocks.award_xp(self.cast.dean, 1)
        self.awarded += 1

    def move_token(self, to_dean, action, *arguments):
        action(*arguments)
        self.paid_to_dean += to_dean

    def amend(self, card, choices, dice):
        """A Token given back to a Scholar who has got another would stay with the Dean."""
        spent = any(Tested.of(each).roll.claim.token for each in Card.objects.filter(uid=card))
        amending.amend_test(self.cast.dean, card, replace(choices, token=spent), dice)

    def act(self):
        cast, rng = self.cast, self.rng
        pick, dice, dean = rng.choice, RandomDice(rng), cast.dean
        one, other = rng.sample([cast.margot, cast.corvin], 2)
        scholar = Scholar.objects.get(uid=one)
        seat, card = pick([dean, scholar.player]), self.any_of(Card, kind="test", subject=one)
        calling = starter().scholar_class(scholar.class_key)
        option = pick(
            options(Holdings.of(scholar, starter()).build(scholar.standing), cast.table.switches)
        )
        purpose = pick(
            [
                {},
                {"ally": other},
                {"helps": pick([other, self.any_of(Card, kind="test", subject=other)])},
                {"trial": Trial.RECOVERY},
                {"trial": Trial.MULE, "item": "Rope", "token": rng.random() < 0.3},
                {"revels": card, "background": False},
                {"ask": self.any_of(Card, kind="ask")},
            ]
        )
        choices = Choices(
            **{"background": rng.random() < 0.7, **purpose},
            push=rng.random() < 0.3,
            penalties=pick([(), (), (4,), (6, 4)]),
            powers=(self.any_of(Talent, scholar=scholar),),
            tags=tuple(rng.sample(list(Tag), 4)),
            serendipity=rng.random() < 0.8,
            ruling=pick([0, 4]) if seat.is_dean else 0,
        )
        tests = [
            lambda: amending.correct_face(dean, card, "d10-d10-1", [rng.randint(1, 9)]),
            lambda: amending.spend_token(seat, card),
            lambda: rolling.roll_test(seat, one, choices, dice),
            lambda: rolling.roll_test(seat, one, choices, dice),
            lambda: self.amend(card, choices, dice),
            lambda: amending.choose_effect(seat, card, pick(list(Effect)), pick(list(Effect))),
            lambda: amending.answer(seat, card, pick([Answer.TAKE, *Answer]), "A new Flaw"),
            lambda: amending.spend_serendipity(seat, card),
        ]
        others = [
            lambda: asking.give_advantage(seat, one, other),
            lambda: dealing.deal_stress(dean, one, rng.randint(1, 5), pick(["", "A ward"])),
            lambda: dealing.clear_stress(dean, one, rng.randint(1, 8)),
            lambda: dealing.deal_stain(
                dean, one, pick(["blood_stain", "ink_stain"]), rng.randint(2, 5)
            ),
            lambda: numbers.set_number(seat, one, "rest", rng.randint(0, 11)),
            lambda: ink.take_pigmentation(seat, one, pick(calling.pigmentations[:4]).key),
            lambda: self.move_token(1, tokens.pay_dean, seat, one, "a clue"),
            lambda: tokens.give_token(seat, one, other),
            lambda: self.move_token(1, tokens.trade_rest, seat, one, rng.randint(1, 3)),
            lambda: self.move_token(-1, tokens.hard_move, dean, one),
            lambda: debts.call_in_debt(seat, self.any_of(Debt)),
            lambda: debts.clear_debt(seat, self.any_of(Debt)),
            lambda: belongings.set_load(seat, one, pick(list(Load))),
            lambda: making.spend_xp(
                seat, one, option.buy, pick(option.targets).key if option.targets else ""
            ),
            lambda: making.choose(seat, one, "refund", self.any_of(Advance, scholar=scholar)),
            lambda: making.choose(seat, one, "class", pick(starter().classes).key),
            lambda: clocks.pass_hours(dean, rng.randint(1, 8), [one]),
            lambda: pick([sessions.start, sessions.end, clocks.new_day, clocks.new_scene])(dean),
            self.award,
        ]
        pick(pick([tests, others]))()

    def check(self):
        scholars = list(Scholar.objects.all())
        tests = {
            card: Tested.of(card).roll for card in Card.objects.filter(kind="test", removed=False)
        }
        offers = Offer.objects.filter(removed=False, card__kind="test").values_list(
            "card", flat=True
        )
        assert sorted(offers) == sorted(card.pk for card, roll in tests.items() if roll.owes)
        with_dean = self.paid_to_dean + sum(roll.claim.token for roll in tests.values())
        assert with_dean + sum(scholar.token for scholar in scholars) == len(scholars)
        for scholar in scholars:
            now = scholar.standing
            assert all(TRACKS[name].least <= now.value(name) <= now.most(name) for name in TRACKS)
            assert now.stress >= 5 or not now.cursed
            assert now.max_stress == 10 + now.hormetic
            advances = Advance.objects.filter(scholar=scholar, removed=False)
            assert now.xp + advances.count() == STARTING_XP + self.awarded
            assert now.competence == 2 + advances.filter(buy=Buy.COMPETENCE).count()
            claims = [roll.claim for card, roll in tests.items() if card.subject == scholar.uid]
            assert now.serendipity + sum(claim.serendipity for claim in claims) == 4
            # Each Momentum that was taken is either still banked or in exactly one test.
            banked = [*now.bank, *(item for claim in claims for item in claim.banked)]
            taken = sum(claim.effect is Effect.MOMENTUM for claim in claims)
            assert taken == sum(item.source == "Momentum" for item in banked)


@pytest.mark.parametrize("seed", range(4))
def test_play_keeps_every_invariant_and_undoes_exactly(cast, seed):
    play = Play(cast, seed)
    for uid in (cast.margot, cast.corvin):
        making.surprise(cast.dean, uid, play.rng)
    play_and_undo(cast, play, 120)
