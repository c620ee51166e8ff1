"""The actions that change a test after its roll (rule T7)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rules.engine.dice import Dice, ScriptedDice, ThrownDie, TypedDice
from rules.engine.ink.rolls import roll as engine
from rules.engine.ink.rolls.consequence_diffs import AllStats, without_harm
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import AdditionalEffect, RollAnswer, SpecialRoll
from rules.engine.refusal import Refusal, first_or_refuse
from rules.log.cards import card_to_show
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.log.stale_taps import StaleTap, as_seen, require_as_seen
from rules.models import Card, Seat, Undo
from sheets.ink.amending import card_updates
from sheets.ink.amending.card_updates import save_amended_roll
from sheets.ink.amending.tray_merge import merge_amendment
from sheets.ink.log.cards import DealCard, RollCard
from sheets.ink.log.past_stats import party_at
from sheets.ink.log.queries import is_amendable
from sheets.ink.log.stale_cards import require_card_as_seen
from sheets.ink.party import Party
from sheets.ink.rolling import typed_dice
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.rolling.planning import amended_spec


@dataclass
class Amendment:
    """A test that is being changed, within one action."""

    action: Recording
    party: Party
    card: Card
    roll: Roll
    dice: Dice

    @property
    def all_stats(self) -> AllStats:
        return card_updates.stats_for_amending(self.party, self.card, self.roll.spec)

    def require_amendable(self) -> None:
        if not self.action.seat.is_dean and not is_amendable(self.action.table, self.card):
            raise Refusal(
                "That test is over: there has been another test since, a Defense, a guess, "
                "a payment or the session’s end. Only the Dean can amend it now."
            )

    def save(self, revised: Roll, **changes: Any) -> RollCard:
        return save_amended_roll(self.action, self.party, self.card, revised, self.dice, **changes)

    def log(self, summary: str) -> Card:
        self.action.log(self.card, summary, undo=Undo.DEAN)
        return card_to_show(self.card)


def choose_effect(seat: Seat, card_uid: str, effect: AdditionalEffect, replaces: str = "") -> Card:
    """`replaces` is the effect that the person saw ticked. If another is taken, theirs is late."""
    with _amending(seat, card_uid) as amendment:
        taken = amendment.roll.spec.effect
        if taken and taken != replaces:
            raise AlreadyDone(card_to_show(amendment.card), f"{taken} was already chosen.")
        if taken:
            amendment.require_amendable()
        amendment.save(engine.choose_effect(amendment.all_stats, amendment.roll, effect))
        return amendment.log(f"{amendment.roll.scholar.name} takes {effect}")


def spend_serendipity(seat: Seat, card_uid: str, dice: Dice | None = None) -> Card:
    """`dice` are for the damage, if this turns a miss into a hit."""
    with _amending(seat, card_uid, dice) as amendment:
        card, roll = amendment.card, amendment.roll
        if roll.spec.by_foe:
            raise Refusal("A Foe has no Serendipity.")
        if roll.spec.serendipity:
            raise AlreadyDone(card_to_show(card), "Serendipity was already spent on this test.")
        amendment.require_amendable()
        require_card_as_seen(seat, card)
        scholar, all_stats = amendment.party.scholar(card.subject), amendment.all_stats
        require_as_seen(seat, scholar, "serendipity", f"{scholar.name}’s Serendipity")
        if deal := RollCard.of(card).deal:
            # A Triumph cancels the Misspell, so leave out its harm when fitting a Curse's Stress.
            dealt = DealCard.of(amendment.action.find(Card, deal, "Deal")).effect
            all_stats = without_harm(all_stats, scholar.uid, dealt.consequences)
        amendment.save(engine.spend_serendipity(all_stats, roll, amendment.dice))
        return amendment.log(f"{roll.scholar.name} spends Serendipity")


def spend_token(seat: Seat, card_uid: str) -> Card:
    """Turn a Mule test that has been rolled into a Triumph (K6)."""
    with _amending(seat, card_uid) as amendment:
        amendment.require_amendable()
        require_card_as_seen(seat, amendment.card)
        amendment.save(engine.spend_token(amendment.all_stats, amendment.roll))
        return amendment.log(f"{amendment.roll.scholar.name} spends a Token")


def answer(seat: Seat, card_uid: str, said: RollAnswer, flaw: str = "") -> Card:
    """Take or leave the Stain or the item that a test offers, or name the Flaw that it leaves."""
    with _amending(seat, card_uid) as amendment:
        spec = amendment.roll.spec
        if spec.answer:
            raise AlreadyDone(card_to_show(amendment.card), "That was already answered.")
        require_card_as_seen(seat, amendment.card)
        if spec.special_roll is SpecialRoll.RESIST_FLAW and not flaw:
            raise Refusal("Name the new Flaw first.", "name")
        amendment.save(engine.answer(amendment.all_stats, amendment.roll, said), flaw=flaw)
        what = f"the Flaw {flaw}" if flaw else "the Blood Stain"
        if spec.wanted:
            what = spec.wanted.name
        verb = "leaves" if said is RollAnswer.LEAVE else "takes"
        return amendment.log(f"{amendment.roll.scholar.name} {verb} {what}")


def correct_face(seat: Seat, card_uid: str, purpose: str, faces: Sequence[int]) -> Card:
    """A player corrects a die that they typed. The Dean may correct any."""
    with _amending(seat, card_uid) as amendment:
        amendment.require_amendable()
        roll = amendment.roll
        matches = (die for die in roll.dice_in_play if die.purpose == purpose)
        was = first_or_refuse(matches, "That die is not part of this test.")
        if was not in RollCard.of(as_seen(seat, amendment.card)).roll.dice_in_play:
            raise StaleTap(f"{was.label} had just been changed to {_faces(was)}. Look again.")
        if not (seat.is_dean or was.typed):
            raise Refusal("Only the Dean can change a die that the server rolled.")
        # A die that the server rolled must not become a typed one, which a player could correct.
        dice = (TypedDice if was.typed else ScriptedDice)(*faces, house=amendment.dice)
        if not seat.is_dean:
            typed_dice.check_real_dice_allowed(amendment.action, dice)
        revised = engine.amend(amendment.all_stats, roll, roll.spec, dice, purpose)
        typed_dice.check_all_faces_used(dice)
        now = amendment.save(revised, amended=True)
        corrected = next(die for die in now.roll.throws if die.purpose == purpose)
        what = f"{was.label} from {_faces(was)} to {_faces(corrected)}"
        shown = "a die" if roll.spec.redacted else what
        return amendment.log(f"{seat.title} corrects {shown}: {now.verdict}")


def amend_test(seat: Seat, card_uid: str, choices: RollChoices, dice: Dice) -> Card:
    with _amending(seat, card_uid, dice) as amendment:
        require_dean(seat)
        party, card, roll = amendment.party, amendment.card, amendment.roll
        test, choices = RollCard.of(card), merge_amendment(seat, party, card, choices)
        then = party_at(party.table, card, choices.targets)
        spec = amended_spec(seat, party, then, test, choices)
        if spec == roll.spec and choices.reason == test.ruling_reason:
            raise Refusal("Nothing is changed yet. Tap what should be different.")
        all_stats = card_updates.stats_for_amending(party, card, roll.spec, spec)
        revised = engine.amend(all_stats, card_updates.roll_to_amend(party, card, spec), spec, dice)
        now = amendment.save(revised, amended=True, ruling_reason=choices.reason)
        summary = f"The Dean amends {roll.scholar.name}’s {test.verdict} to {now.verdict}"
        new_dice = () if spec.redacted else now.roll.throws[len(roll.throws) :]
        notes = [f"{die.label} shows {_faces(die)}" for die in new_dice]
        return amendment.log("; ".join(filter(None, (summary, *notes, choices.reason))))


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
            typed_dice.check_real_dice_allowed(action, dice)
        with party.explaining_absence():
            yield Amendment(action, party, card, card_updates.roll_to_amend(party, card), dice)
        typed_dice.check_all_faces_used(dice)


def _faces(die: ThrownDie) -> str:
    return " → ".join(map(str, die.faces))
