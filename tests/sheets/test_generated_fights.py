"""Seeded fights between Scholars who hold most of the abilities, and assorted Foes."""

import random
from dataclasses import replace

import pytest

from rules.actions.table import set_switch
from rules.cards import CardState, card_for
from rules.engine.abilities import ABILITIES
from rules.engine.advancing import Buy
from rules.engine.claims import Effect
from rules.engine.dice import RandomDice
from rules.engine.marking import left
from rules.engine.strikes import Upshot
from rules.engine.switches import HOUSE_RULES
from rules.engine.tracks import TRACKS
from rules.models import Card, Offer
from rules.packs import starter
from sheets.actions import (
    abilities,
    amending,
    attacking,
    clocks,
    dealing,
    encounters,
    foes,
    making,
    rolling,
    turns,
)
from sheets.cards import Tested
from sheets.choices import USUAL, Choices
from sheets.models import Foe, Scholar, Talent
from sheets.party import Party
from sheets.planning import choices_of
from tests.cast import browser_of
from tests.generated import play_and_undo


class Fight:
    def __init__(self, cast, seed):
        self.cast, self.rng = cast, random.Random(seed)
        for switch in ("strike_lands", "damage_explodes", "damage_floor", "aegis_covers"):
            set_switch(cast.dean, switch, self.rng.choice(list(HOUSE_RULES[switch].answers)))
        for uid in (cast.margot, cast.corvin):
            cast.learn(uid, *(name for name in ABILITIES if self.rng.random() < 0.8))
            making.spend_xp(cast.dean, uid, Buy.MASTERY, "blades", ruling=True)

    def act(self):
        cast, rng = self.cast, self.rng
        pick, dice, dean, party = rng.choice, RandomDice(rng), cast.dean, Party(cast.table)
        if not party.foes:
            figures = replace(pick(starter().foes[:8]).figures.plain(), defends=rng.random() < 0.5)
            return encounters.add_foes(dean, "A Foe", 2, figures)
        one, other = rng.sample([cast.margot, cast.corvin], 2)
        scholar, foe = party.scholar(one), pick(party.foes).uid
        seat = pick([dean, scholar.player])
        recent = Card.objects.filter(kind__in=("test", "harm"), removed=False).order_by("-pk")[:3]
        card = pick(list(recent) or [Card.objects.latest("pk")])
        powers = tuple(rng.sample(list(ABILITIES), 8))
        attack = Choices(attack=True, targets=(pick([foe, foe, foe, other]),), powers=powers)
        talent = pick(list(Talent.objects.filter(scholar=scholar))).uid
        moves = [
            lambda: rolling.roll_test(seat, one, replace(attack, push=rng.random() < 0.5), dice),
            lambda: attacking.foe_attacks(dean, foe, one, dice),
            lambda: attacking.foe_attacks(dean, foe, one, dice),
            lambda: amending.spend_serendipity(seat, card.uid, dice),
            lambda: amending.choose_effect(dean, card.uid, pick(list(Effect))),
            lambda: amending.correct_face(dean, card.uid, "d10-d10-1", [rng.randint(1, 9)]),
            lambda: rolling.roll_test(seat, one, Choices(helps=card.uid), dice),
            lambda: abilities.use_ability(seat, talent, allies=[other]),
            lambda: dealing.deal_stress(dean, one, rng.randint(1, 5), "A ward", also=[other, foe]),
            lambda: dealing.clear_stress(dean, one, 9),
            pick(
                [
                    lambda: turns.end_turn(seat, one),
                    lambda: turns.begin_turn(dean, foe),
                    lambda: foes.take_out(dean, foe, "Fled"),
                    lambda: clocks.pass_hours(dean, 8, [one, other]),
                    lambda: encounters.end(dean),
                ]
            ),
        ]
        if card.kind == Tested.kind:
            choices = replace(choices_of(party, Tested.of(card)), ruling=rng.randint(-4, 6))
            moves += [lambda: amending.amend_test(dean, card.uid, choices, dice)] * 2
        if card.kind != "note" and (keys := list(cast.openings(card).values())):
            moves += [lambda: abilities.react(dean, card.uid, pick(keys), dice)] * 8
        for offer in Offer.objects.filter(removed=False).exclude(kind="").order_by("-pk")[:1]:
            moves += [lambda offer=offer: self.answer(offer, dice)] * 8
        return pick(moves)()

    def answer(self, offer, dice):
        dean, card, who = self.cast.dean, offer.card.uid, offer.subject
        if offer.kind == "fate":
            attacking.say_fate(dean, card, who, self.rng.choice(["Spared", "Out of the fight"]))
        elif offer.kind == "resist":
            rolling.roll_test(dean, who, Choices(ask=card), dice)
        elif self.rng.random() < 0.4:
            attacking.take_hit(dean, card, who, dice)
        elif Foe.objects.filter(uid=who).exists():
            attacking.foe_defends(dean, card, who, dice)
        else:
            rolling.roll_test(dean, who, Choices(defends=card, skill=USUAL), dice)

    def check(self):
        cards = Card.objects.filter(kind__in=("test", "harm"), removed=False)
        states = {card: CardState.of(card) for card in cards}
        offers = Offer.objects.filter(removed=False).values_list("card", "subject", "kind")
        gone = set(Foe.objects.filter(encounter__stage="over").values_list("uid", flat=True))
        owed = {(card.pk, *each) for card, state in states.items() for each in state.owed}
        assert {each for each in owed if each[1] not in gone} <= set(offers) <= owed
        assert len(offers) == len(set(offers))
        tests = {card.uid: s.roll for card, s in states.items() if isinstance(s, Tested)}
        for card, state in states.items():
            assert card_for(self.cast.player, card).state.headline
            for blow in state.blows:
                assert bool(blow.harm) == (blow.upshot is Upshot.HIT)
                assert not blow.harm or blow.harm.marked == left(blow.harm.terms) >= 0
            for defense in getattr(state, "defenses", ()):
                assert defense == tests[defense.key]
                assert defense.claim.against == state.roll.working.total
        for each in (*Scholar.objects.all(), *Foe.objects.all()):
            now = each.standing
            assert all(TRACKS[name].least <= now.value(name) <= now.most(name) for name in TRACKS)
            assert now.stress >= 5 or not now.cursed
            assert len({state.key for state in now.states}) == len(now.states)
        if self.cast.revision % 12 == 0:
            self.draw_the_pages()

    def draw_the_pages(self):
        cast = self.cast
        assert browser_of(cast.player).get(cast.url("play", cast.margot)).status_code == 200
        assert browser_of(cast.dean).get(cast.url("table")).status_code == 200


@pytest.mark.parametrize("seed", range(3))
def test_fights_keep_every_invariant_and_undo_exactly(cast, seed):
    play_and_undo(cast, Fight(cast, seed), 110)
