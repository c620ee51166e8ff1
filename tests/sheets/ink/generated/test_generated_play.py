"""Seeded play, checking after every action what must always hold."""

import random
from dataclasses import replace
from functools import partial

import pytest

from campaigns.sessions import actions as sessions
from rules.engine.dice import RandomDice
from rules.engine.ink.character.advancement import PurchaseKind, options
from rules.engine.ink.character.tracks import STARTING_XP, TRACKS
from rules.engine.ink.rolls.spec import AdditionalEffect, Load, RollAnswer, SpecialRoll, Tag
from rules.models import Card, Offer
from rules.packs.ink.loading import starter
from sheets.ink.amending import actions as amending
from sheets.ink.belongings import actions as belongings
from sheets.ink.deal import actions as deal
from sheets.ink.debts import actions as debts
from sheets.ink.log.cards import RollCard
from sheets.ink.log.queries import FLASHBACK
from sheets.ink.making import actions as making
from sheets.ink.making.holdings import Holdings
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.requests import actions as requests
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.sheet import tracks
from sheets.ink.table import switches_at
from sheets.ink.timekeeping import actions as timekeeping
from sheets.ink.tokens import actions as tokens
from sheets.models import Advance, Debt, Scholar, Talent
from tests.support.generated_play import play_and_undo
from tests.support.generated_story import check_story, scene_verbs

pytestmark = pytest.mark.postgres


class Play:
    def __init__(self, cast, seed):
        self.cast, self.rng = cast, random.Random(seed)
        self.awarded = self.paid_to_dean = 0
        for uid in (cast.margot, cast.corvin):
            making.fill_at_random(cast.dean, uid, self.rng)

    def any_of(self, model, **where):
        uids = (
            model.objects.filter(removed=False, **where)
            .order_by("-pk")
            .values_list("uid", flat=True)
        )
        return self.rng.choice(list(uids[:3]) or [""])

    def card_that_waits(self, scholar, kind):
        offers = Offer.objects.filter(removed=False, subject=scholar, card__kind=kind)
        return offers.order_by("-pk").values_list("card__uid", flat=True).first() or "missing"

    def award(self):
        timekeeping.award_xp(self.cast.dean, 1)
        self.awarded += 1

    def move_token(self, to_dean, action, *arguments):
        action(*arguments)
        self.paid_to_dean += to_dean

    def amend(self, card, choices, dice):
        """A Token given back to a Scholar who has got another would stay with the Dean."""
        spent = any(RollCard.of(each).roll.spec.token for each in Card.objects.filter(uid=card))
        amending.amend_test(self.cast.dean, card, replace(choices, token=spent), dice)

    def spend_xp(self, seat, scholar):
        build = Holdings(scholar, starter()).build()
        option = self.rng.choice(options(build, switches_at(self.cast.table)))
        target = self.rng.choice(option.targets).key if option.targets else ""
        making.spend_xp(seat, scholar.uid, option.buy, target)

    def choices(self, seat, scholar, **purpose):
        rng = self.rng
        return RollChoices(
            **{"background": rng.random() < 0.7, **purpose},
            push=rng.random() < 0.3,
            penalties=rng.choice([(), (), (4,), (6, 4)]),
            powers=(self.any_of(Talent, scholar=scholar),),
            tags=tuple(rng.sample(list(Tag), 4)),
            serendipity=rng.random() < 0.8,
            ruling=rng.choice([0, 4]) if seat.is_dean else 0,
        )

    def verbs(self):
        cast, rng = self.cast, self.rng
        pick, dice, dean = rng.choice, RandomDice(rng), cast.dean
        one, other = rng.sample([cast.margot, cast.corvin], 2)
        scholar = Scholar.objects.get(uid=one)
        seat, card = pick([dean, scholar.player]), self.any_of(Card, kind="test", subject=one)
        calling = starter().scholar_class(scholar.class_key)
        # Functions, so that only the purpose that is chosen costs a query.
        purposes = {
            "roll": dict,
            "roll with an ally": lambda: {"ally": other},
            "help ahead": lambda: {"helps": other},
            "help late": lambda: {"helps": self.any_of(Card, kind="test", subject=other)},
            "recover": lambda: {"special_roll": SpecialRoll.RECOVERY},
            "mule": lambda: {
                "special_roll": SpecialRoll.MULE,
                "item": "Rope",
                "token": rng.random() < 0.3,
            },
            "revel": lambda: {"revels": card, "background": False},
            "roll as asked": lambda: {"ask": self.card_that_waits(one, "ask")},
        }

        def choices(purpose):
            return self.choices(seat, scholar, **purposes[purpose]())

        def roll(purpose):
            rolling.roll_test(seat, one, choices(purpose), dice)

        def any_test():
            """Most answers are open only on a test that waits for one."""
            return pick([card, self.card_that_waits(one, "test")])

        def any_mule():
            tests = Card.objects.filter(kind="test", subject=one, removed=False).order_by("-pk")
            mules = [each.uid for each in tests[:5] if RollCard.of(each).roll.spec.wanted]
            return pick([card, *mules])

        on_tests = {
            "correct": lambda: amending.correct_face(dean, card, "d10-d10-1", [rng.randint(1, 9)]),
            "spend a Token": lambda: amending.spend_token(seat, any_mule()),
            "amend": lambda: self.amend(card, choices(pick(list(purposes))), dice),
            "choose an effect": lambda: amending.choose_effect(
                seat, any_test(), pick(list(AdditionalEffect)), pick(list(AdditionalEffect))
            ),
            "answer": lambda: amending.answer(
                seat, any_test(), pick([RollAnswer.TAKE, *RollAnswer]), "A new Flaw"
            ),
            "spend Serendipity": lambda: amending.spend_serendipity(seat, card, dice),
        }
        others = {
            **{purpose: partial(roll, purpose) for purpose in purposes},
            "ask for a test": lambda: requests.ask_for_test(dean, [one]),
            "give Advantage": lambda: requests.give_advantage(seat, one, other),
            "deal Stress": lambda: deal.deal_stress(
                dean, one, rng.randint(1, 5), pick(["", "A ward"])
            ),
            "clear Stress": lambda: deal.clear_stress(dean, one, rng.randint(1, 8)),
            "deal a Stain": lambda: deal.deal_stain(
                dean, one, pick(["blood_stain", "ink_stain"]), rng.randint(2, 5)
            ),
            "set Rest": lambda: tracks.set_track(seat, one, "rest", rng.randint(0, 11)),
            "take a Pigmentation": lambda: pigmentations.take_pigmentation(
                seat, one, pick(calling.pigmentations[:4]).key
            ),
            "pay the Dean": lambda: self.move_token(1, tokens.pay_dean, seat, one, "a clue"),
            "give a Token": lambda: tokens.give_token(seat, one, other),
            "trade for Rest": lambda: self.move_token(
                1, tokens.trade_rest, seat, one, rng.randint(1, 3)
            ),
            "hard move": lambda: self.move_token(-1, tokens.hard_move, dean, one),
            "record a Debt": lambda: debts.record_debt(seat, one, other, "A loan", owes=False),
            "call in a Debt": lambda: debts.call_in_debt(seat, self.any_of(Debt)),
            "clear a Debt": lambda: debts.clear_debt(seat, self.any_of(Debt)),
            "set the Load": lambda: belongings.set_load(seat, one, pick(list(Load))),
            "spend XP": lambda: self.spend_xp(seat, scholar),
            "refund": lambda: making.choose(
                seat, one, "refund", self.any_of(Advance, scholar=scholar)
            ),
            "change class": lambda: making.choose(seat, one, "class", pick(starter().classes).key),
            "pass hours": lambda: timekeeping.pass_hours(dean, rng.randint(1, 8), [one]),
            "start a session": lambda: sessions.start_session(dean),
            "end a session": lambda: sessions.end_session(dean),
            "new day": lambda: timekeeping.new_day(dean),
            "award XP": self.award,
        }
        return {
            **{name: (3, act) for name, act in on_tests.items()},
            **{name: (1, act) for name, act in others.items()},
            **{name: (0.5, act) for name, act in scene_verbs(cast, rng).items()},
            # A Pigmentation can be taken only once Stains have mounted up.
            **{name: (2, others[name]) for name in ("deal a Stain", "take a Pigmentation")},
        }

    def check(self):
        check_story(self.cast)
        scholars = list(Scholar.objects.all())
        tests = {
            card: RollCard.of(card).roll for card in Card.objects.filter(kind="test", removed=False)
        }
        # A flashback is a prompt, and nothing that the roll owes.
        owed = Offer.objects.filter(removed=False, card__kind="test").exclude(kind=FLASHBACK)
        offers = owed.values_list("card", flat=True)
        assert sorted(offers) == sorted(card.pk for card, roll in tests.items() if roll.owes)
        with_dean = self.paid_to_dean + sum(roll.spec.token for roll in tests.values())
        assert with_dean + sum(scholar.token for scholar in scholars) == len(scholars)
        for scholar in scholars:
            now = scholar.stats
            assert all(TRACKS[name].least <= now.value(name) <= now.most(name) for name in TRACKS)
            assert now.stress >= 5 or not now.cursed
            assert now.max_stress == 10 + now.hormetic
            advances = Advance.objects.filter(scholar=scholar, removed=False)
            assert now.xp + advances.count() == STARTING_XP + self.awarded
            assert now.competence == 2 + advances.filter(buy=PurchaseKind.COMPETENCE).count()
            specs = [roll.spec for card, roll in tests.items() if card.subject == scholar.uid]
            assert now.serendipity + sum(spec.serendipity for spec in specs) == 4
            # Each Momentum that was taken is either still banked or in exactly one test.
            banked = [*now.bank, *(item for spec in specs for item in spec.banked)]
            taken = sum(spec.effect is AdditionalEffect.MOMENTUM for spec in specs)
            assert taken == sum(item.source == "Momentum" for item in banked)


@pytest.mark.slow
def test_play_keeps_every_invariant_and_undoes_exactly(cast):
    play_and_undo(cast, Play, games=4, actions=120)
