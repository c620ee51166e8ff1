"""T7: everything that changes a test after its roll."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import allies, bank, rolls
from rules.engine.claims import Answer, Effect, Trial
from rules.engine.dice import Dice, ScriptedDice, TypedDice
from rules.engine.refusal import Refusal
from rules.engine.rolls import Outcome, Roll
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.actions.aftermath import follow_up, keep_gains, shown_with
from sheets.cards import Tested, is_current
from sheets.choices import Choices, amended
from sheets.party import Party


def choose_effect(seat: Seat, card_uid: str, effect: Effect, replaces: str = "") -> Card:
    """`replaces` is the effect that the chooser saw ticked, which tells a change from a race."""
    with recording(seat) as entry:
        party, card, test = _own_test(entry, card_uid)
        taken = test.roll.claim.effect
        if taken and taken != replaces:
            raise AlreadyDone(card, f"{taken} was already chosen.")
        if taken:
            _check_current(seat, card)
        _amend(
            entry,
            party,
            card,
            rolls.choose_effect(party.standings, test.roll, effect, entry.switches),
        )
        entry.log(card, f"{test.roll.scholar.name} takes {effect}", undo=Entry.Undo.DEAN)
        return card


def spend_serendipity(seat: Seat, card_uid: str) -> Card:
    with recording(seat) as entry:
        party, card, test = _own_test(entry, card_uid)
        if test.roll.claim.serendipity:
            raise AlreadyDone(card, "Serendipity was already spent on this test.")
        _check_current(seat, card)
        _amend(
            entry, party, card, rolls.spend_serendipity(party.standings, test.roll, entry.switches)
        )
        entry.log(card, f"{test.roll.scholar.name} spends Serendipity", undo=Entry.Undo.DEAN)
        return card


def spend_token(seat: Seat, card_uid: str) -> Card:
    """K6, after the roll."""
    with recording(seat) as entry:
        party, card, test = _own_test(entry, card_uid)
        _check_current(seat, card)
        _amend(entry, party, card, rolls.spend_token(party.standings, test.roll, entry.switches))
        entry.log(card, f"{test.roll.scholar.name} spends a Token", undo=Entry.Undo.DEAN)
        return card


def answer(seat: Seat, card_uid: str, said: Answer, flaw: str = "") -> Card:
    """Take or leave the Stain or the item that a test offers, or name the Flaw that it leaves."""
    with recording(seat) as entry:
        party, card, test = _own_test(entry, card_uid)
        claim = test.roll.claim
        if claim.answer:
            raise AlreadyDone(shown_with(card), "That was already answered.")
        if claim.trial is Trial.RESIST_FLAW and not flaw:
            raise Refusal("Name the new Flaw first.", "name")
        _amend(
            entry, party, card, rolls.answer(party.standings, test.roll, said, entry.switches), flaw
        )
        what = (
            claim.wanted.name if claim.wanted else f"the Flaw {flaw}" if flaw else "the Blood Stain"
        )
        verb = "leaves" if said is Answer.LEAVE else "takes"
        entry.log(card, f"{test.roll.scholar.name} {verb} {what}", undo=Entry.Undo.DEAN)
        return shown_with(card)


def correct_face(seat: Seat, card_uid: str, purpose: str, faces: Sequence[int]) -> Card:
    """A player corrects a die that they typed. The Dean may correct any."""
    with recording(seat) as entry:
        party, card, test = _own_test(entry, card_uid)
        _check_current(seat, card)
        was = next((die for die in test.roll.working.throws if die.purpose == purpose), None)
        if was is None:
            raise Refusal("That die is not part of this test.")
        if not (seat.is_dean or was.typed):
            raise Refusal("Only the Dean can change a die that the server rolled.")
        # A die stays the player’s own to correct only if it was theirs to begin with.
        roll, dice = test.roll, (TypedDice if was.typed else ScriptedDice)(*faces)
        if not seat.is_dean:
            check_dice(entry, dice)
        outcome = rolls.amend(party.standings, roll, roll.claim, dice, entry.switches, purpose)
        check_all_used(dice)
        now = _amend(entry, party, card, outcome, amended=True)
        corrected = next(die for die in outcome.roll.throws if die.purpose == purpose)
        before, after = (" → ".join(map(str, die.faces)) for die in (was, corrected))
        summary = f"{seat.title} corrects {was.label} from {before} to {after}: {now.verdict}"
        entry.log(card, summary, undo=Entry.Undo.DEAN)
        return card


def amend_test(seat: Seat, card_uid: str, choices: Choices, dice: Dice) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party, card, test = _own_test(entry, card_uid)
        claim = amended(seat, party, test, choices)
        if claim == test.roll.claim and choices.reason == test.ruling_reason:
            raise Refusal("Nothing is changed yet. Tap what should be different.")
        outcome = rolls.amend(party.standings, test.roll, claim, dice, entry.switches)
        check_all_used(dice)
        now = _amend(entry, party, card, outcome, amended=True, ruling_reason=choices.reason)
        summary = f"The Dean amends {test.roll.scholar.name}’s {test.verdict} to {now.verdict}"
        new_dice = outcome.roll.throws[len(test.roll.throws) :]
        notes = [f"{die.label} shows {' → '.join(map(str, die.faces))}" for die in new_dice]
        entry.log(
            card, "; ".join(filter(None, (summary, *notes, choices.reason))), undo=Entry.Undo.DEAN
        )
        return card


def deliver_help(
    entry: Recording, party: Party, card: Card, roll: Roll, *, first_time: bool
) -> None:
    """H1: add to the test that was helped or, if that is still to come, bank it."""
    assert roll.claim.helps
    aid = allies.aid_from(roll)
    if main := card.parent:
        was = Tested.of(main).roll
        claim = allies.helped(was.claim, aid)
        if claim != was.claim:
            _amend(entry, party, main, rolls.restate(party.standings, was, claim, entry.switches))
            # The table wants to see what became of the test, more than the Help itself.
            entry.touch(card, spotlit=None)
    elif (target := party.standings.get(roll.claim.helps.key)) and (
        first_time or bank.holds(target, aid.key)
    ):
        party.update(entry, bank.deposit(target, aid))


def check_dice(entry: Recording, dice: Dice) -> None:
    if dice.typed and entry.switches.real_dice != "allowed":
        raise Refusal("At this table the server rolls everything.")


def check_all_used(dice: Dice) -> None:
    if isinstance(dice, ScriptedDice) and dice.unused:
        raise Refusal("There are more faces than dice. Type them again.", "faces")


def _own_test(entry: Recording, card_uid: str) -> tuple[Party, Card, Tested]:
    card = entry.find(Card, card_uid, "test")
    if card.kind != Tested.kind or card.sealed:
        raise Refusal("That test is no longer in play.")
    party = Party(entry.table)
    party.played_by(entry.seat, card.subject)
    return party, card, Tested.of(card)


def _check_current(seat: Seat, card: Card) -> None:
    if not seat.is_dean and not is_current(seat.table, card):
        raise Refusal(
            "That test is over: there has been another test since, a payment or the session’s end. "
            "Only the Dean can amend it now."
        )


def _amend(
    entry: Recording, party: Party, card: Card, outcome: Outcome, flaw: str = "", **changes: object
) -> Tested:
    was = Tested.of(card)
    now = replace(was, roll=outcome.roll, **changes)  # type: ignore[arg-type]
    party.update(entry, *outcome.party.values())
    now = keep_gains(entry, party.scholar(card.subject), was, now, flaw)
    entry.set(card, state=now.dump())
    if now.roll.owes and not was.roll.owes:
        entry.offer(card, card.subject)
    elif not now.roll.owes and (offer := entry.open_offer(card, card.subject)):
        entry.set(offer, removed=True)
    if now.roll.working != was.roll.working:
        entry.touch(card, spotlit=entry.revision)
        if now.roll.claim.helps:
            deliver_help(entry, party, card, now.roll, first_time=False)
    follow_up(entry, card, was, now)
    return now
