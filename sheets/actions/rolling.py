"""Rolling a test."""

from dataclasses import replace

from rules.engine import rolls
from rules.engine.claims import Boon
from rules.engine.dice import Dice
from rules.engine.rolls import Roll
from rules.models import Card, Entry, Seat, new_uid
from rules.recording import AlreadyDone, Recording, recording
from sheets.actions.aftermath import follow_up, shown_with
from sheets.actions.amending import check_all_used, check_dice, deliver_help
from sheets.cards import Asked, Tested, advantage_asked_by, answers_to
from sheets.choices import AskAnswered, Choices, plan
from sheets.party import Party


def roll_test(seat: Seat, scholar_uid: str, choices: Choices, dice: Dice) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        check_dice(entry, dice)
        try:
            planned = plan(seat, party, scholar, choices, entry.switches)
        except AskAnswered as late:
            answer = answers_to(entry.table, choices.ask).filter(subject=scholar.uid).first()
            raise (
                AlreadyDone(answer, "That test was already rolled.") if answer else late
            ) from None
        claim = planned.claim
        outcome = rolls.roll(party.standings, new_uid(), scholar.uid, claim, dice, entry.switches)
        check_all_used(dice)

        asked = Asked.of(planned.ask.card) if planned.ask else Asked((), everyone=False)
        stand_in = "the Dean" if seat.is_dean else seat.name
        test = Tested(
            # Nothing comes of a secret test until it is revealed.
            replace(outcome.roll, consequences=()) if choices.secret else outcome.roll,
            purpose=asked.occasion or asked.purpose,
            debt=asked.debt,
            periods=entry.table.periods,
            rolled_by="" if scholar.player_id == seat.pk else stand_in,
            ruling_reason=choices.reason if choices.ruling else "",
        )
        card = entry.open_card(
            test,
            undo=Entry.Undo.DEAN,
            uid=outcome.roll.key,
            subject=scholar.uid,
            parent=planned.parent,
            sealed=choices.secret,
        )
        if card.sealed:
            return card

        party.update(entry, *outcome.party.values())
        on_sheet = (
            *scholar.skills.all(),
            *scholar.flaws.all(),
            *scholar.talents.all(),
            *scholar.items.all(),
        )
        named = {each.key for each in (claim.skill, *claim.flaws, *claim.powers) if each}
        entry.use(scholar, *(trait for trait in on_sheet if trait.uid in named), field="die")
        if outcome.roll.owes:
            entry.offer(card, scholar.uid)
        if planned.ask:
            entry.set(planned.ask, removed=True)
        _gather_allies(entry, card, outcome.roll)
        if claim.helps:
            deliver_help(entry, party, card, outcome.roll, first_time=True)
        follow_up(entry, card, None, test)
        return shown_with(card)


def _gather_allies(entry: Recording, card: Card, roll: Roll) -> None:
    """Help given ahead joins this card, and a request for Advantage comes too late now."""
    if helps := [aid.key for aid in roll.claim.boons(Boon.HELP)]:
        for help_card in Card.objects.filter(table=entry.table, uid__in=helps):
            entry.set(help_card, parent=card)
    for offer in advantage_asked_by(entry.table, card.subject):
        entry.set(offer, removed=True)
