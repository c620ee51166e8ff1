"""Rolling a test, and every amendment of it."""

from collections.abc import Sequence
from dataclasses import replace

from rules.cards import CardState
from rules.engine import allies, bank, rolls
from rules.engine.claims import Boon, Effect
from rules.engine.dice import Dice, ScriptedDice, TypedDice
from rules.engine.refusal import Refusal
from rules.engine.rolls import Outcome, Roll
from rules.models import Card, Entry, Offer, Seat, new_uid
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.cards import Advantage, Asked, Tested, is_current
from sheets.choices import AskAnswered, Choices, amended, plan
from sheets.models import Scholar
from sheets.party import Party


def roll_test(seat: Seat, scholar_uid: str, choices: Choices, dice: Dice) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        _check_dice(entry, dice)
        try:
            planned = plan(seat, party, scholar, choices, entry.switches)
        except AskAnswered as late:
            answer = _answer_to(entry, scholar, choices.ask)
            raise (
                AlreadyDone(answer, "That test was already rolled.") if answer else late
            ) from None
        claim = planned.claim
        outcome = rolls.roll(party.standings, new_uid(), scholar.uid, claim, dice, entry.switches)
        _check_all_used(dice)

        test = Tested(
            outcome.roll,
            purpose=Asked.of(planned.ask.card).purpose if planned.ask else "",
            rolled_by=""
            if scholar.player_id == seat.pk
            else "the Dean"
            if seat.is_dean
            else seat.name,
            ruling_reason=choices.reason if choices.ruling else "",
        )
        card = entry.open_card(
            test,
            undo=Entry.Undo.DEAN,
            uid=outcome.roll.key,
            subject=scholar.uid,
            parent=planned.helped,
            sealed=choices.secret,
        )
        if card.sealed:
            return card

        party.settle(entry, outcome.party)
        on_sheet = (*scholar.skills.all(), *scholar.flaws.all())
        named = {each.key for each in (claim.skill, *claim.flaws) if each}
        entry.use(scholar, *(trait for trait in on_sheet if trait.uid in named))
        if outcome.roll.owes_effect:
            entry.offer(card, scholar.uid)
        if planned.ask:
            entry.set(planned.ask, removed=True)
        _gather_allies(entry, card, outcome.roll)
        if claim.helps:
            _deliver_help(entry, party, card, outcome.roll, first_time=True)
        return card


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
        entry.log(card, f"{test.roll.scholar.name} takes {effect}", undo=Entry.Undo.AUTHOR)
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
        outcome = rolls.amend(party.standings, roll, roll.claim, dice, entry.switches, purpose)
        _check_all_used(dice)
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
        _check_all_used(dice)
        now = _amend(entry, party, card, outcome, amended=True, ruling_reason=choices.reason)
        summary = f"The Dean amends {test.roll.scholar.name}’s {test.verdict} to {now.verdict}"
        new_dice = [die for die in outcome.roll.throws if die not in test.roll.throws]
        notes = [f"{die.label} shows {' → '.join(map(str, die.faces))}" for die in new_dice]
        entry.log(
            card, "; ".join(filter(None, (summary, *notes, choices.reason))), undo=Entry.Undo.DEAN
        )
        return card


def reveal(seat: Seat, card_uid: str) -> Card:
    """Show a secret roll to the table, as the newest thing in the log."""
    with recording(seat) as entry:
        require_dean(seat)
        card = entry.find(Card, card_uid, "roll")
        state = CardState.of(card)
        if not state.is_roll:
            raise Refusal("Only a roll can be revealed.")
        if not card.sealed:
            raise AlreadyDone(card, "That roll is already in the open.")
        entry.touch(card, sealed=False, position=entry.revision, spotlit=entry.revision)
        if isinstance(state, Tested) and state.roll.owes_effect:
            entry.offer(card, card.subject)
        entry.log(card, f"Revealed: {state.headline}", undo=Entry.Undo.NOBODY)
        return card


def _own_test(entry: Recording, card_uid: str) -> tuple[Party, Card, Tested]:
    card = entry.find(Card, card_uid, "test")
    if card.kind != Tested.kind or card.sealed:
        raise Refusal("That test is no longer in play.")
    party = Party(entry.table)
    party.played_by(entry.seat, card.subject)
    return party, card, Tested.of(card)


def _check_current(seat: Seat, card: Card) -> None:
    if not seat.is_dean and not is_current(card):
        raise Refusal("There has been another test since. Only the Dean can amend this one now.")


def _check_dice(entry: Recording, dice: Dice) -> None:
    if dice.typed and entry.switches.real_dice != "allowed":
        raise Refusal("At this table the server rolls everything.")


def _check_all_used(dice: Dice) -> None:
    if isinstance(dice, ScriptedDice) and dice.unused:
        raise Refusal("There are more faces than dice. Type them again.", "faces")


def _answer_to(entry: Recording, scholar: Scholar, ask_uid: str) -> Card | None:
    """The test with which the Scholar has already answered the Dean's request."""
    offers = Offer.objects.filter(table=entry.table, subject=scholar.uid, card__uid=ask_uid)
    answers = Card.objects.filter(table=entry.table, kind=Tested.kind, removed=False)
    return answers.filter(position__in=offers.values("revision")).first()


def _amend(
    entry: Recording, party: Party, card: Card, outcome: Outcome, **changes: object
) -> Tested:
    was = Tested.of(card)
    now = replace(was, roll=outcome.roll, **changes)  # type: ignore[arg-type]
    party.settle(entry, outcome.party)
    entry.set(card, state=now.dump())
    if now.roll.owes_effect and not was.roll.owes_effect:
        entry.offer(card, card.subject)
    elif not now.roll.owes_effect and (offer := entry.open_offer(card, card.subject)):
        entry.set(offer, removed=True)
    if now.roll.working != was.roll.working:
        entry.touch(card, spotlit=entry.revision)
        if now.roll.claim.helps:
            _deliver_help(entry, party, card, now.roll, first_time=False)
    return now


def _deliver_help(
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


def _gather_allies(entry: Recording, card: Card, roll: Roll) -> None:
    """Help given ahead joins this card, and a request for Advantage comes too late now."""
    if helps := [aid.key for aid in roll.claim.boons(Boon.HELP)]:
        for help_card in Card.objects.filter(table=entry.table, uid__in=helps):
            entry.set(help_card, parent=card)
    unanswered = Offer.objects.filter(
        table=entry.table, removed=False, card__kind=Advantage.kind, card__subject=card.subject
    )
    for offer in unanswered.select_related("card"):
        entry.set(offer, removed=True)
