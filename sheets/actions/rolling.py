"""Rolling a test and writing its card."""

from dataclasses import replace
from typing import Any

from rules.engine import rolls
from rules.engine.claims import Boon, Claim, Trial
from rules.engine.dice import Dice
from rules.engine.strikes import Owed
from rules.models import Card, Entry, Seat, new_uid
from rules.recording import AlreadyDone, Recording, recording
from sheets.actions.aftermath import follow_up, note_harm, shown_with
from sheets.actions.revising import (
    answer_blow,
    check_all_used,
    check_dice,
    deliver_defense,
    deliver_help,
)
from sheets.actions.staleness import require_card_as_seen
from sheets.actions.turns import act
from sheets.aiming import check_aimed
from sheets.cards import Asked, Sacrifice, Tested
from sheets.choices import Choices
from sheets.lookups import answers_to, asked_by, consents_to, requests_by
from sheets.models import Character, Scholar
from sheets.party import Party
from sheets.planning import AskAnswered, Plan, plan


def roll_test(seat: Seat, scholar_uid: str, choices: Choices, dice: Dice) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        return shown_with(roll_for(entry, party, party.played_by(seat, scholar_uid), choices, dice))


def roll_for(
    entry: Recording,
    party: Party,
    scholar: Scholar,
    choices: Choices,
    dice: Dice,
    purpose: str = "",
) -> Card:
    seat = entry.seat
    try:
        planned = plan(seat, party, scholar, choices, entry.switches)
    except AskAnswered as late:
        answer = answers_to(entry.table, choices.ask).filter(subject=scholar.uid).first()
        raise (AlreadyDone(answer, "That test was already rolled.") if answer else late) from None
    check_aimed(party, choices, planned.claim)
    if planned.parent and not choices.revels:
        require_card_as_seen(seat, planned.parent)
    asked = asked_by(planned.ask) if planned.ask else Asked((), everyone=False)
    if planned.claim.casting and (victim := planned.claim.casting.victim):
        agreed = consents_to(entry.table, scholar.uid)
        entry.depend_on(
            *(each for each in agreed if Sacrifice.of(each).ally == victim), field="state"
        )
    stand_in = "the Dean" if seat.is_dean else seat.title
    card = make_test(
        entry,
        party,
        scholar,
        planned,
        dice,
        secret=choices.secret,
        purpose=purpose or asked.occasion or asked.purpose,
        debt=asked.debt,
        rolled_by="" if scholar.player_id == seat.pk else stand_in,
        ruling_reason=choices.reason if choices.ruling else "",
    )
    if card.sealed:
        return card

    claim = planned.claim
    on_sheet = (
        *scholar.skills,
        *scholar.flaws,
        *scholar.talents,
        *scholar.items,
        *scholar.spells,
    )
    named = {each.key for each in (claim.skill, claim.casting, *claim.flaws, *claim.powers) if each}
    entry.depend_on(scholar, *(trait for trait in on_sheet if trait.uid in named), field="die")
    if scholar.is_held_by(seat) and scholar.own_dice != dice.typed:
        entry.touch(scholar, own_dice=dice.typed)
    if planned.ask and planned.ask.kind == Owed.RESIST:
        answer_blow(entry, party, planned.ask.card, scholar.uid, dice.house, resisted=True)
    elif planned.ask:
        entry.set(planned.ask, removed=True)
    _link_help_and_close_requests(entry, card, claim)
    return card


def make_test(
    entry: Recording,
    party: Party,
    character: Character,
    planned: Plan,
    dice: Dice,
    *,
    secret: bool = False,
    **details: Any,
) -> Card:
    """Roll a Scholar's test or a Foe's, and put its card in the log."""
    claim, uid = planned.claim, character.uid
    check_dice(entry, dice)
    if claim.strike or claim.casting:
        act(entry, party, character)
    outcome = rolls.roll(party.states_for(uid, claim), new_uid(), uid, claim, dice, entry.switches)
    # A secret test has no consequences until it is revealed.
    roll = replace(outcome.roll, consequences=()) if secret else outcome.roll
    test = Tested(roll, periods=entry.table.periods, **details)
    card = entry.open_card(
        test, undo=Entry.Undo.DEAN, uid=roll.key, subject=uid, parent=planned.parent, sealed=secret
    )
    if not secret:
        party.update(entry, *outcome.party.values())
        entry.sync_offers(card, None, test)
        note_harm(entry, party, card, None, test)
        if claim.helps:
            deliver_help(entry, party, card, roll, dice.house, first_time=True)
        if claim.trial is Trial.DEFENSE:
            deliver_defense(entry, party, card, roll, dice.house, outcome.party)
        follow_up(entry, card, None, test)
    check_all_used(dice)
    return card


def _link_help_and_close_requests(entry: Recording, card: Card, claim: Claim) -> None:
    if helps := [bonus.key for bonus in claim.bonuses_of_kind(Boon.HELP)]:
        for help_card in Card.objects.filter(table=entry.table, uid__in=helps):
            entry.set(help_card, parent=card)
    for offer in requests_by(entry.table.pk, card.subject):
        entry.set(offer, removed=True)
