"""The actions that change a test after its roll (rule T7)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rules.engine import rolls
from rules.engine.claims import Answer, Effect, Trial
from rules.engine.dice import Dice, ScriptedDice, Throw, TypedDice
from rules.engine.differences import Standings, unharmed
from rules.engine.refusal import Refusal
from rules.engine.rolls import Roll
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, Recording, recording, require_dean
from rules.seen import StaleTap, as_seen, require_as_seen
from sheets.actions.aftermath import shown_with
from sheets.actions.revising import check_all_used, check_dice, revise, roll_on, standings_for
from sheets.actions.staleness import require_card_as_seen
from sheets.amend_tray import merged
from sheets.cards import Dealt, Tested
from sheets.choices import Choices
from sheets.lookups import is_current
from sheets.party import Party
from sheets.past import party_at
from sheets.planning import amended


def choose_effect(seat: Seat, card_uid: str, effect: Effect, replaces: str = "") -> Card:
    """`replaces` is the effect that was shown as ticked, to tell a change of mind from a race."""
    with _amending(seat, card_uid) as it:
        taken = it.roll.claim.effect
        if taken and taken != replaces:
            raise AlreadyDone(shown_with(it.card), f"{taken} was already chosen.")
        if taken:
            it.check_current()
        it.write(rolls.choose_effect(it.standings, it.roll, effect))
        return it.log(f"{it.roll.scholar.name} takes {effect}")


def spend_serendipity(seat: Seat, card_uid: str, dice: Dice | None = None) -> Card:
    """`dice` are for the damage, if this turns a miss into a hit."""
    with _amending(seat, card_uid, dice) as it:
        if it.roll.claim.by_foe:
            raise Refusal("A Foe has no Serendipity.")
        if it.roll.claim.serendipity:
            raise AlreadyDone(shown_with(it.card), "Serendipity was already spent on this test.")
        it.check_current()
        require_card_as_seen(seat, it.card)
        scholar = it.party.scholar(it.card.subject)
        require_as_seen(seat, scholar, "serendipity", f"{scholar.name}’s Serendipity")
        standings = it.standings
        if deal := Tested.of(it.card).deal:
            # A Triumph undoes the Misspell, which leaves its slots free for a Curse.
            dealt = Dealt.of(it.entry.find(Card, deal, "Deal")).effect
            standings = unharmed(standings, scholar.uid, dealt.consequences)
        it.write(rolls.spend_serendipity(standings, it.roll, it.dice))
        return it.log(f"{it.roll.scholar.name} spends Serendipity")


def spend_token(seat: Seat, card_uid: str) -> Card:
    """Turn a Mule test that has been rolled into a Triumph (K6)."""
    with _amending(seat, card_uid) as it:
        it.check_current()
        require_card_as_seen(seat, it.card)
        it.write(rolls.spend_token(it.standings, it.roll))
        return it.log(f"{it.roll.scholar.name} spends a Token")


def answer(seat: Seat, card_uid: str, said: Answer, flaw: str = "") -> Card:
    """Take or leave the Stain or the item that a test offers, or name the Flaw that it leaves."""
    with _amending(seat, card_uid) as it:
        claim = it.roll.claim
        if claim.answer:
            raise AlreadyDone(shown_with(it.card), "That was already answered.")
        require_card_as_seen(seat, it.card)
        if claim.trial is Trial.RESIST_FLAW and not flaw:
            raise Refusal("Name the new Flaw first.", "name")
        it.write(rolls.answer(it.standings, it.roll, said), flaw=flaw)
        what = f"the Flaw {flaw}" if flaw else "the Blood Stain"
        if claim.wanted:
            what = claim.wanted.name
        verb = "leaves" if said is Answer.LEAVE else "takes"
        return it.log(f"{it.roll.scholar.name} {verb} {what}")


def correct_face(seat: Seat, card_uid: str, purpose: str, faces: Sequence[int]) -> Card:
    """A player corrects a die that they typed. The Dean may correct any."""
    with _amending(seat, card_uid) as it:
        it.check_current()
        roll = it.roll
        was = next((die for die in roll.dice_in_play if die.purpose == purpose), None)
        if was is None:
            raise Refusal("That die is not part of this test.")
        if was not in Tested.of(as_seen(seat, it.card)).roll.dice_in_play:
            raise StaleTap(f"{was.label} had just been changed to {_faces(was)}. Look again.")
        if not (seat.is_dean or was.typed):
            raise Refusal("Only the Dean can change a die that the server rolled.")
        # A die that the server rolled must not become a typed one, which a player could correct.
        dice = (TypedDice if was.typed else ScriptedDice)(*faces, house=it.dice)
        if not seat.is_dean:
            check_dice(it.entry, dice)
        revised = rolls.amend(it.standings, roll, roll.claim, dice, purpose)
        check_all_used(dice)
        now = it.write(revised, amended=True)
        corrected = next(die for die in now.roll.throws if die.purpose == purpose)
        what = f"{was.label} from {_faces(was)} to {_faces(corrected)}"
        return it.log(
            f"{seat.title} corrects {'a die' if roll.claim.veiled else what}: {now.verdict}"
        )


def amend_test(seat: Seat, card_uid: str, choices: Choices, dice: Dice) -> Card:
    with _amending(seat, card_uid, dice) as it:
        require_dean(seat)
        test, roll = Tested.of(it.card), it.roll
        choices = merged(seat, it.party, it.card, choices)
        then = party_at(it.entry.table, it.card, choices.targets)
        claim = amended(seat, it.party, then, test, choices)
        if claim == roll.claim and choices.reason == test.ruling_reason:
            raise Refusal("Nothing is changed yet. Tap what should be different.")
        standings = standings_for(it.party, it.card, roll.claim, claim)
        revised = rolls.amend(standings, roll_on(it.party, it.card, claim), claim, dice)
        now = it.write(revised, amended=True, ruling_reason=choices.reason)
        summary = f"The Dean amends {roll.scholar.name}’s {test.verdict} to {now.verdict}"
        new_dice = () if claim.veiled else now.roll.throws[len(roll.throws) :]
        notes = [f"{die.label} shows {_faces(die)}" for die in new_dice]
        return it.log("; ".join(filter(None, (summary, *notes, choices.reason))))


@dataclass
class Amendment:
    entry: Recording
    party: Party
    card: Card
    roll: Roll
    dice: Dice

    @property
    def standings(self) -> Standings:
        return standings_for(self.party, self.card, self.roll.claim)

    def check_current(self) -> None:
        if not self.entry.seat.is_dean and not is_current(self.entry.table, self.card):
            raise Refusal(
                "That test is over: there has been another test since, a Defense, a guess, "
                "a payment or the session’s end. Only the Dean can amend it now."
            )

    def write(self, revised: Roll, **changes: Any) -> Tested:
        return revise(self.entry, self.party, self.card, revised, self.dice, **changes)

    def log(self, summary: str) -> Card:
        self.entry.log(self.card, summary, undo=Entry.Undo.DEAN)
        return shown_with(self.card)


@contextmanager
def _amending(seat: Seat, card_uid: str, dice: Dice | None = None) -> Iterator[Amendment]:
    with recording(seat) as entry:
        card = entry.find(Card, card_uid, "test")
        if card.kind != Tested.kind or card.sealed:
            raise Refusal("That test is no longer in play.")
        party = Party(entry.table)
        party.acted_for_by(seat, card.subject)
        dice = dice or entry.dice
        if not seat.is_dean:
            check_dice(entry, dice)
        with party.explaining_absence():
            yield Amendment(entry, party, card, roll_on(party, card), dice)
        check_all_used(dice)


def _faces(die: Throw) -> str:
    return " → ".join(map(str, die.faces))
