"""The actions that change a test after its roll (rule T7)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rules.engine.dice import Dice, ScriptedDice, ThrownDie, TypedDice
from rules.engine.ink.rolls import roll as rolls_roll
from rules.engine.ink.rolls.consequence_diffs import AllStats, without_harm
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import AdditionalEffect, RollAnswer, SpecialRoll
from rules.engine.refusal import Refusal
from rules.log.cards import card_to_show
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.log.stale_taps import StaleTap, as_seen, require_as_seen
from rules.models import Card, Seat, Undo
from sheets.ink.amending.card_updates import (
    check_all_faces_used,
    check_real_dice_allowed,
    roll_to_amend,
    save_amended_roll,
    states_for_amending,
)
from sheets.ink.amending.tray_merge import merge_amendment
from sheets.ink.log.cards import DealCard, RollCard
from sheets.ink.log.past_state import party_at
from sheets.ink.log.queries import is_amendable
from sheets.ink.log.stale_cards import require_card_as_seen
from sheets.ink.party import Party
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.rolling.planning import amended_spec


def choose_effect(seat: Seat, card_uid: str, effect: AdditionalEffect, replaces: str = "") -> Card:
    """`replaces` is the effect that was shown as ticked, to tell a change of mind from a race."""
    with _amending(seat, card_uid) as it:
        taken = it.roll.spec.effect
        if taken and taken != replaces:
            raise AlreadyDone(card_to_show(it.card), f"{taken} was already chosen.")
        if taken:
            it.check_current()
        it.write(rolls_roll.choose_effect(it.all_stats, it.roll, effect))
        return it.log(f"{it.roll.scholar.name} takes {effect}")


def spend_serendipity(seat: Seat, card_uid: str, dice: Dice | None = None) -> Card:
    """`dice` are for the damage, if this turns a miss into a hit."""
    with _amending(seat, card_uid, dice) as it:
        if it.roll.spec.by_foe:
            raise Refusal("A Foe has no Serendipity.")
        if it.roll.spec.serendipity:
            raise AlreadyDone(card_to_show(it.card), "Serendipity was already spent on this test.")
        it.check_current()
        require_card_as_seen(seat, it.card)
        scholar = it.party.scholar(it.card.subject)
        require_as_seen(seat, scholar, "serendipity", f"{scholar.name}’s Serendipity")
        all_stats = it.all_stats
        if deal := RollCard.of(it.card).deal:
            # A Triumph undoes the Misspell, which leaves its slots free for a Curse.
            dealt = DealCard.of(it.action.find(Card, deal, "Deal")).effect
            all_stats = without_harm(all_stats, scholar.uid, dealt.consequences)
        it.write(rolls_roll.spend_serendipity(all_stats, it.roll, it.dice))
        return it.log(f"{it.roll.scholar.name} spends Serendipity")


def spend_token(seat: Seat, card_uid: str) -> Card:
    """Turn a Mule test that has been rolled into a Triumph (K6)."""
    with _amending(seat, card_uid) as it:
        it.check_current()
        require_card_as_seen(seat, it.card)
        it.write(rolls_roll.spend_token(it.all_stats, it.roll))
        return it.log(f"{it.roll.scholar.name} spends a Token")


def answer(seat: Seat, card_uid: str, said: RollAnswer, flaw: str = "") -> Card:
    """Take or leave the Stain or the item that a test offers, or name the Flaw that it leaves."""
    with _amending(seat, card_uid) as it:
        spec = it.roll.spec
        if spec.answer:
            raise AlreadyDone(card_to_show(it.card), "That was already answered.")
        require_card_as_seen(seat, it.card)
        if spec.trial is SpecialRoll.RESIST_FLAW and not flaw:
            raise Refusal("Name the new Flaw first.", "name")
        it.write(rolls_roll.answer(it.all_stats, it.roll, said), flaw=flaw)
        what = f"the Flaw {flaw}" if flaw else "the Blood Stain"
        if spec.wanted:
            what = spec.wanted.name
        verb = "leaves" if said is RollAnswer.LEAVE else "takes"
        return it.log(f"{it.roll.scholar.name} {verb} {what}")


def correct_face(seat: Seat, card_uid: str, purpose: str, faces: Sequence[int]) -> Card:
    """A player corrects a die that they typed. The Dean may correct any."""
    with _amending(seat, card_uid) as it:
        it.check_current()
        roll = it.roll
        was = next((die for die in roll.dice_in_play if die.purpose == purpose), None)
        if was is None:
            raise Refusal("That die is not part of this test.")
        if was not in RollCard.of(as_seen(seat, it.card)).roll.dice_in_play:
            raise StaleTap(f"{was.label} had just been changed to {_faces(was)}. Look again.")
        if not (seat.is_dean or was.typed):
            raise Refusal("Only the Dean can change a die that the server rolled.")
        # A die that the server rolled must not become a typed one, which a player could correct.
        dice = (TypedDice if was.typed else ScriptedDice)(*faces, house=it.dice)
        if not seat.is_dean:
            check_real_dice_allowed(it.action, dice)
        revised = rolls_roll.amend(it.all_stats, roll, roll.spec, dice, purpose)
        check_all_faces_used(dice)
        now = it.write(revised, amended=True)
        corrected = next(die for die in now.roll.throws if die.purpose == purpose)
        what = f"{was.label} from {_faces(was)} to {_faces(corrected)}"
        return it.log(
            f"{seat.title} corrects {'a die' if roll.spec.redacted else what}: {now.verdict}"
        )


def amend_test(seat: Seat, card_uid: str, choices: RollChoices, dice: Dice) -> Card:
    with _amending(seat, card_uid, dice) as it:
        require_dean(seat)
        test, roll = RollCard.of(it.card), it.roll
        choices = merge_amendment(seat, it.party, it.card, choices)
        then = party_at(it.action.table, it.card, choices.targets)
        spec = amended_spec(seat, it.party, then, test, choices)
        if spec == roll.spec and choices.reason == test.ruling_reason:
            raise Refusal("Nothing is changed yet. Tap what should be different.")
        all_stats = states_for_amending(it.party, it.card, roll.spec, spec)
        revised = rolls_roll.amend(all_stats, roll_to_amend(it.party, it.card, spec), spec, dice)
        now = it.write(revised, amended=True, ruling_reason=choices.reason)
        summary = f"The Dean amends {roll.scholar.name}’s {test.verdict} to {now.verdict}"
        new_dice = () if spec.redacted else now.roll.throws[len(roll.throws) :]
        notes = [f"{die.label} shows {_faces(die)}" for die in new_dice]
        return it.log("; ".join(filter(None, (summary, *notes, choices.reason))))


@dataclass
class Amendment:
    action: Recording
    party: Party
    card: Card
    roll: Roll
    dice: Dice

    @property
    def all_stats(self) -> AllStats:
        return states_for_amending(self.party, self.card, self.roll.spec)

    def check_current(self) -> None:
        if not self.action.seat.is_dean and not is_amendable(self.action.table, self.card):
            raise Refusal(
                "That test is over: there has been another test since, a Defense, a guess, "
                "a payment or the session’s end. Only the Dean can amend it now."
            )

    def write(self, revised: Roll, **changes: Any) -> RollCard:
        return save_amended_roll(self.action, self.party, self.card, revised, self.dice, **changes)

    def log(self, summary: str) -> Card:
        self.action.log(self.card, summary, undo=Undo.DEAN)
        return card_to_show(self.card)


@contextmanager
def _amending(seat: Seat, card_uid: str, dice: Dice | None = None) -> Iterator[Amendment]:
    with recording(seat) as action:
        card = action.find(Card, card_uid, "test")
        if card.kind != RollCard.kind or card.sealed:
            raise Refusal("That test is no longer in play.")
        party = Party(action.table)
        party.acted_for_by(seat, card.subject)
        dice = dice or action.dice
        if not seat.is_dean:
            check_real_dice_allowed(action, dice)
        with party.explaining_absence():
            yield Amendment(action, party, card, roll_to_amend(party, card), dice)
        check_all_faces_used(dice)


def _faces(die: ThrownDie) -> str:
    return " → ".join(map(str, die.faces))
