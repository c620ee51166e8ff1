"""Seeded fights between Scholars who hold most of the abilities, and assorted Foes."""

import random
from dataclasses import replace

import pytest

from rules.engine.dice import RandomDice
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.character.tracks import TRACKS
from rules.engine.ink.combat.mark_stress import harm_left
from rules.engine.ink.combat.strikes import HitStatus
from rules.engine.ink.house_rules import HOUSE_RULES
from rules.engine.ink.rolls.spec import AdditionalEffect
from rules.log.cards import CardState, card_for
from rules.models import Card, Offer
from rules.packs.ink.loading import starter
from sheets.ink.abilities import actions as abilities
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import attacks, encounters, foes, turns
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.log.cards import RollCard
from sheets.ink.making import actions as making
from sheets.ink.party import Party
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import USUAL, RollChoices
from sheets.ink.rolling.planning import choices_of
from sheets.ink.timekeeping import actions as timekeeping
from sheets.models import Foe, Scholar, Talent
from tests.support.cast import client_for
from tests.support.generated_play import play_and_undo
from tests.support.generated_story import check_story, scene_verbs

pytestmark = pytest.mark.postgres


class Fight:
    def __init__(self, cast, seed):
        self.cast, self.rng = cast, random.Random(seed)
        for switch in ("strike_lands", "damage_explodes", "damage_floor", "aegis_covers"):
            set_switch(cast.dean, switch, self.rng.choice(list(HOUSE_RULES[switch].answers)))
        for uid in (cast.margot, cast.corvin):
            cast.learn(uid, *(name for name in ABILITIES if self.rng.random() < 0.8))
            making.spend_xp(cast.dean, uid, PurchaseKind.MASTERY, "blades", ruling=True)

    def add_foes(self):
        figures = self.rng.choice(starter().foes[:8]).figures.as_figures()
        encounters.add_foes(
            self.cast.dean, "A Foe", 2, replace(figures, defends=self.rng.random() < 0.7)
        )

    def verbs(self):
        cast, rng = self.cast, self.rng
        pick, dice, dean, party = rng.choice, RandomDice(rng), cast.dean, Party(cast.table)
        one, other = rng.sample([cast.margot, cast.corvin], 2)
        scholar, foe = party.scholar(one), pick(party.foes).uid if party.foes else ""
        seat = pick([dean, scholar.player])
        recent = Card.objects.filter(kind__in=("test", "harm"), removed=False).order_by("-pk")[:3]
        card = pick(list(recent) or [Card.objects.latest("pk")])
        reactions = list(cast.reactions(card).values()) if recent else []

        def attack():
            choices = RollChoices(
                attack=True,
                targets=(pick([foe, foe, foe, other]),),
                powers=tuple(rng.sample(list(ABILITIES), 8)),
                push=rng.random() < 0.5,
            )
            rolling.roll_test(seat, one, choices, dice)

        def amend():
            choices = replace(choices_of(party, RollCard.of(card)), ruling=rng.randint(-4, 6))
            amending.amend_test(dean, card.uid, choices, dice)

        def use_ability():
            talent = pick(list(Talent.objects.filter(scholar=scholar)))
            abilities.use_ability(seat, talent.uid, allies=[other])

        def correct():
            amending.correct_face(dean, card.uid, "d10-d10-1", [rng.randint(1, 9)])

        def deal_stress():
            deal.deal_stress(dean, one, rng.randint(1, 5), "A ward", also=[other, foe])

        verbs = {
            "attack": (2, attack),
            "Foe attacks": (2, lambda: attacks.foe_attacks(dean, foe, one, dice)),
            "spend Serendipity": (1, lambda: amending.spend_serendipity(seat, card.uid, dice)),
            "take effect": (
                1,
                lambda: amending.choose_effect(dean, card.uid, pick(list(AdditionalEffect))),
            ),
            "correct": (1, correct),
            "help": (1, lambda: rolling.roll_test(seat, one, RollChoices(helps=card.uid), dice)),
            "use an ability": (1, use_ability),
            "deal Stress": (1, deal_stress),
            "clear Stress": (1, lambda: deal.clear_stress(dean, one, 9)),
            "end a turn": (0.2, lambda: turns.end_turn(seat, one)),
            "begin a turn": (0.2, lambda: turns.begin_turn(dean, foe)),
            "take out": (0.2, lambda: foes.take_out(dean, foe, "Fled")),
            "pass hours": (0.2, lambda: timekeeping.pass_hours(dean, 8, [one, other])),
            "end the fight": (0.2, lambda: encounters.end_encounter(dean)),
            "amend": (2 if card.kind == RollCard.kind else 0, amend),
            "react": (
                8 if reactions else 0,
                lambda: abilities.react(dean, card.uid, pick(reactions), dice),
            ),
            **self.answers(party, dice),
        }
        if not party.foes:
            verbs = dict.fromkeys(verbs, (0, None))
        verbs |= {name: (0.3, act) for name, act in scene_verbs(cast, rng).items()}
        return verbs | {"add Foes": (0 if party.foes else 1, self.add_foes)}

    def answers(self, party, dice):
        """The verbs that answer an Offer. Only those that fit the newest have any weight."""
        dean = self.cast.dean
        offers = Offer.objects.filter(removed=False).exclude(kind="").order_by("-pk")
        kind, card, who = offers.values_list("kind", "card__uid", "subject").first() or ("", "", "")
        fate = self.rng.choice(["Spared", "Out of the fight"])
        defense = RollChoices(defends=card, skill=USUAL)
        answers = {
            "say a fate": lambda: attacks.say_fate(dean, card, who, fate),
            "resist": lambda: rolling.roll_test(dean, who, RollChoices(ask=card), dice),
            "take the hit": lambda: attacks.take_hit(dean, card, who, dice),
            "Foe defends": lambda: attacks.foe_defends(dean, card, who, dice),
            "defend": lambda: rolling.roll_test(dean, who, defense, dice),
        }
        if not kind:
            weights = {}
        elif kind == "fate":
            weights = {"say a fate": 8}
        elif kind == "resist":
            weights = {"resist": 8}
        elif any(foe.uid == who for foe in party.foes):
            weights = {"take the hit": 3, "Foe defends": 5}
        else:
            weights = {"take the hit": 3, "defend": 5}
        return {name: (weights.get(name, 0), act) for name, act in answers.items()}

    def check(self):
        check_story(self.cast)
        cards = Card.objects.filter(kind__in=("test", "harm"), removed=False)
        states = {card: CardState.of(card) for card in cards}
        offers = Offer.objects.filter(removed=False).values_list("card", "subject", "kind")
        gone = set(Foe.objects.filter(encounter__stage="over").values_list("uid", flat=True))
        owed = {(card.pk, *each) for card, state in states.items() for each in state.owed_offers}
        assert {each for each in owed if each[1] not in gone} <= set(offers) <= owed
        assert len(offers) == len(set(offers))
        tests = {card.uid: s.roll for card, s in states.items() if isinstance(s, RollCard)}
        for card, state in states.items():
            assert card_for(self.cast.player, card).state.headline
            for blow in state.target_results:
                assert bool(blow.harm) == (blow.hit_status is HitStatus.HIT)
                assert not blow.harm or blow.harm.marked == harm_left(blow.harm.terms) >= 0
            for defense in getattr(state, "defenses", ()):
                assert defense == tests[defense.key]
                assert defense.spec.against == state.roll.breakdown.total
        for each in (*Scholar.objects.all(), *Foe.objects.all()):
            now = each.stats
            assert all(TRACKS[name].least <= now.value(name) <= now.most(name) for name in TRACKS)
            assert now.stress >= 5 or not now.cursed
            assert len({state.key for state in now.statuses}) == len(now.statuses)
        if self.cast.revision % 12 == 0:
            self.draw_the_pages()

    def draw_the_pages(self):
        cast = self.cast
        assert client_for(cast.player).get(cast.url("play", cast.margot)).status_code == 200
        assert client_for(cast.dean).get(cast.url("table")).status_code == 200


@pytest.mark.slow
def test_fights_keep_every_invariant_and_undo_exactly(cast):
    play_and_undo(cast, Fight, games=3, actions=110)
