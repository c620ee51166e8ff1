"""T7: an amended test ends as if it had been rolled that way, when it was rolled.

Each seed is played twice from one start: once rolled wrongly and amended after some more play,
and once rolled rightly.
"""

import random
from contextlib import suppress
from dataclasses import dataclass, replace

import pytest

from campaigns.sessions import actions as sessions
from rules.engine.ink.character.tracks import TRACKS
from rules.engine.ink.house_rules import HOUSE_RULES
from rules.engine.ink.rolls.spec import AdditionalEffect, SpecialRoll
from rules.engine.refusal import Refusal
from rules.log.cards import CardState
from rules.log.recording import AlreadyDone
from rules.models import Card
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import attacks
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.magic import actions as magic
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.sheet import tracks
from sheets.ink.timekeeping import actions as timekeeping
from sheets.models import Scholar
from tests.support.cast import character_state, state_of
from tests.support.rollback import rolled_back

pytestmark = pytest.mark.slow

LEAST_SEEDS, MAX_SEEDS = 24, 40
SWITCHES = ("aegis_covers", "curse", "recovery_spends", "hormetic_lasts", "hormetic_ink")


class SteadyDice:
    """Each size of die always shows one face, whenever it is first called for."""

    typed = False

    def __init__(self, rng, d10=None):
        self.house = self
        self.faces = {4: rng.randint(1, 3), 6: rng.randint(2, 5), 10: d10 or rng.randint(1, 9)}

    def roll(self, sides, label):
        return self.faces[sides]


@dataclass
class Ending:
    card: tuple
    sheets: list
    # What the player chose on the card, and what the later cards did. Both stand as they were.
    chosen: tuple
    later: list


def moves(consequences):
    return [
        (each.cause, shift.track, shift.after - shift.before)
        for each in consequences
        for shift in each.track_changes
        if each.key != "hormetic"
    ]


def sheet(uid):
    now = character_state(uid)
    bank = sorted(item.source for item in now.bank)
    return {track: now.value(track) for track in TRACKS}, bank, set(now.tally)


class Evening:
    def __init__(self, cast, seed):
        self.cast, self.rng = cast, random.Random(seed)
        rng, margot = self.rng, cast.margot
        for switch in rng.sample(SWITCHES, 2):
            set_switch(cast.dean, switch, rng.choice(list(HOUSE_RULES[switch].answers)))
        Scholar.objects.filter(uid=margot).update(
            stress=rng.choice([0, 0, 0, 2, 4, 4, 5, 8, 9]),
            rest=rng.choice([3, 10]),
            serendipity=rng.choice([1, 1, 4]),
            blood_marks=1,
            blood_stain=rng.choice([0, 4]),
            ink_stain=rng.choice([0, 4]),
        )
        Scholar.objects.filter(uid=cast.corvin).update(stress=rng.choice([0, 3, 7]))
        if rng.random() < 0.4:
            tracks.give_aegis(cast.dean, margot)

    def choices(self, **purpose):
        rng, cast = self.rng, self.cast
        return RollChoices(
            **rng.choice([{}, {"push": True}, {"push": True}, {"skill": cast.rhetoric}]),
            **purpose,
            background=rng.random() < 0.5,
            penalties=rng.choice([(), (), (6,)]),
            ally=rng.choice(["", "", cast.corvin]),
            ruling=rng.choice([-4, 0, 0, 4]),
        )

    def choose_on(self, card):
        if self.rng.random() < 0.3:
            with suppress(Refusal):
                amending.spend_serendipity(self.cast.dean, card.uid, SteadyDice(random.Random(0)))
        effect = self.rng.choice([AdditionalEffect.SYCOPHANT, AdditionalEffect.STORY_TELL])
        with suppress(Refusal):
            amending.choose_effect(self.cast.dean, card.uid, effect)

    def play_on(self):
        cast, rng = self.cast, self.rng
        for _ in range(rng.randint(0, 3)):
            dice, special_roll = (
                SteadyDice(rng),
                rng.choice([None, SpecialRoll.RECOVERY, SpecialRoll.RECOVERY]),
            )
            choices, amount = self.choices(special_roll=special_roll), rng.randint(1, 3)
            move = rng.choice(["test", "test", "deal", "session", "day"])
            with suppress(Refusal):
                if move == "test":
                    rolling.roll_test(cast.dean, cast.margot, choices, dice)
                elif move == "deal":
                    deal.deal_stress(cast.dean, cast.margot, amount, "A ward")
                elif move == "session":
                    sessions.end_session(cast.dean)
                    sessions.start_session(cast.dean)
                else:
                    timekeeping.new_day(cast.dean)

    def ending(self, card, since, foe):
        cast, roll = self.cast, state_of(card).roll
        later = Card.objects.filter(kind__in=("test", "harm"), position__gt=since)
        states = map(CardState.of, later)
        done = [(each.roll if each.kind == "test" else each.effect).consequences for each in states]
        return Ending(
            (roll.breakdown.total, roll.breakdown.band, moves(roll.consequences)),
            [sheet(uid) for uid in (cast.margot, cast.corvin, foe)],
            (roll.spec.serendipity, roll.spec.effect),
            [(moves(each), any(it.uses_aegis for it in each)) for each in done],
        )


def played(cast, seed, play, *, amended):
    """None if the dice or the sheet allow no such evening."""
    with suppress(Refusal, AlreadyDone), rolled_back():
        return play(Evening(cast, seed), amended)
    return None


def compare(cast, play):
    """Sheets can be compared only if both evenings made the same choices and later rolls."""
    compared = with_later_cards = 0
    for seed in range(MAX_SEEDS):
        amended = played(cast, seed, play, amended=True)
        if amended is None:
            continue
        rolled = played(cast, seed, play, amended=False)
        if rolled is None or amended.chosen != rolled.chosen:
            continue
        assert amended.card[:2] == rolled.card[:2], seed
        if amended.later == rolled.later:
            assert amended == rolled, seed
            compared += 1
            with_later_cards += bool(rolled.later)
        if seed + 1 >= LEAST_SEEDS and compared >= 12 and with_later_cards >= 5:
            return
    raise AssertionError(f"Only {compared} were compared, {with_later_cards} with later cards")


@pytest.fixture
def foe(cast):
    uid = cast.foe(competence=3)
    sessions.start_session(cast.dean)
    return uid


@pytest.mark.parametrize("purpose", ["recovery", "attack", "healing", "defense"])
def test_t7_an_amended_test_ends_as_if_rolled_that_way(cast, foe, purpose):
    if purpose == "healing":
        cast.learn(cast.margot, "Sunder")
    spell = magic.grant_spell(cast.dean, cast.margot, key="stet").uid

    def aim(evening):
        rng = evening.rng
        if purpose == "recovery":
            return {"special_roll": SpecialRoll.RECOVERY}
        if purpose == "attack":
            return {"attack": True, "targets": (foe,)}
        targets = rng.choice([(cast.margot,), (cast.corvin,), (cast.margot, cast.corvin)])
        if purpose == "defense":
            return {}
        return {"spell": spell, "targets": targets, "sacrifice": rng.randint(1, 3)}

    def play(evening, amended):
        dice, against = SteadyDice(evening.rng), {}
        if purpose == "defense":
            against = {"defends": cast.foe_attacks(foe, cast.margot, 7).uid}
        wrong, right = (evening.choices(**aim(evening), **against) for _ in range(2))
        rolling.roll_test(cast.dean, cast.margot, wrong if amended else right, dice)
        card = Card.objects.filter(kind="test").latest("position")
        evening.choose_on(card)
        since = cast.revision
        evening.play_on()
        if amended:
            amending.amend_test(cast.dean, card.uid, replace(right, serendipity=True), dice)
        return evening.ending(card, since, foe)

    compare(cast, play)


def test_f6_an_amended_attack_settles_its_defense_as_if_rolled_that_way(cast, foe):
    def play(evening, amended):
        rng = evening.rng
        wrong, right, choices = rng.randint(7, 9), rng.choice([2, 7, 8, 9]), evening.choices()
        dice = SteadyDice(rng)
        # A correction leaves new damage to the server, whose dice show 2 in tests.
        dice.faces[4] = 2
        attack = attacks.foe_attacks(
            cast.dean, foe, cast.margot, SteadyDice(rng, d10=wrong if amended else right)
        )
        if state_of(attack).owed_offers:
            rolling.roll_test(cast.dean, cast.margot, replace(choices, defends=attack.uid), dice)
        since = cast.revision
        evening.play_on()
        if amended:
            amending.correct_face(cast.dean, attack.uid, "d10-d10-1", [right])
        return evening.ending(attack, since, foe)

    compare(cast, play)
