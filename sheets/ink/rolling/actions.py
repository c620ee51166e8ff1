"""Rolling a test and writing its card."""

from dataclasses import replace
from typing import Any

from rules.engine.dice import Dice
from rules.engine.ink.combat.strikes import OwedAnswer
from rules.engine.ink.rolls import roll as rolls_roll
from rules.engine.ink.rolls.spec import BonusKind, RollSpec, SpecialRoll
from rules.log.cards import card_to_show
from rules.log.recording import AlreadyDone, Recording, recording
from rules.models import Card, Seat, Undo, new_uid
from sheets.ink.amending.card_updates import (
    check_all_faces_used,
    check_real_dice_allowed,
    deliver_defense,
    deliver_help,
    record_target_answer,
)
from sheets.ink.amending.side_effects import record_harm_on_targets, sync_related_rows
from sheets.ink.fights.turns import count_as_turn
from sheets.ink.log.cards import AskCard, RollCard, SacrificeCard
from sheets.ink.log.queries import answers_to, ask_of, open_requests_by, sacrifice_consents
from sheets.ink.log.stale_cards import require_card_as_seen
from sheets.ink.party import Party
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.rolling.planning import AskAnswered, RollPlan, plan_roll
from sheets.ink.rolling.targeting import check_has_target
from sheets.ink.table import periods_at, switches_at
from sheets.models import Character, Scholar


def roll_test(seat: Seat, scholar_uid: str, choices: RollChoices, dice: Dice) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        return card_to_show(
            roll_for(action, party, party.played_by(seat, scholar_uid), choices, dice)
        )


def roll_for(
    action: Recording,
    party: Party,
    scholar: Scholar,
    choices: RollChoices,
    dice: Dice,
    purpose: str = "",
) -> Card:
    seat = action.seat
    try:
        planned = plan_roll(seat, party, scholar, choices, switches_at(action.table))
    except AskAnswered as late:
        answer = answers_to(action.table, choices.ask).filter(subject=scholar.uid).first()
        raise (AlreadyDone(answer, "That test was already rolled.") if answer else late) from None
    check_has_target(party, choices, planned.spec)
    if planned.parent and not choices.revels:
        require_card_as_seen(seat, planned.parent)
    asked = ask_of(planned.ask) if planned.ask else AskCard((), everyone=False)
    if planned.spec.casting and (victim := planned.spec.casting.victim):
        agreed = sacrifice_consents(action.table, scholar.uid)
        action.depend_on(
            *(each for each in agreed if SacrificeCard.of(each).ally == victim), field="state"
        )
    stand_in = "the Dean" if seat.is_dean else seat.title
    card = make_test(
        action,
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

    spec = planned.spec
    on_sheet = (*scholar.skills, *scholar.flaws, *scholar.talents, *scholar.items, *scholar.spells)
    named = {each.key for each in (spec.skill, spec.casting, *spec.flaws, *spec.powers) if each}
    action.depend_on(scholar, *(trait for trait in on_sheet if trait.uid in named), field="die")
    if scholar.is_held_by(seat) and scholar.own_dice != dice.typed:
        action.touch(scholar, own_dice=dice.typed)
    if planned.ask and planned.ask.kind == OwedAnswer.RESIST:
        record_target_answer(
            action, party, planned.ask.card, scholar.uid, dice.house, resisted=True
        )
    elif planned.ask:
        action.set(planned.ask, removed=True)
    _link_help_and_close_requests(action, card, spec)
    return card


def make_test(
    action: Recording,
    party: Party,
    character: Character,
    planned: RollPlan,
    dice: Dice,
    *,
    secret: bool = False,
    **details: Any,
) -> Card:
    """Roll a Scholar's test or a Foe's, and put its card in the log."""
    spec, uid = planned.spec, character.uid
    check_real_dice_allowed(action, dice)
    if spec.strike or spec.casting:
        count_as_turn(action, party, character)
    outcome = rolls_roll.roll(
        party.states_for(uid, spec), new_uid(), uid, spec, dice, switches_at(action.table)
    )
    # A secret test has no consequences until it is revealed.
    roll = replace(outcome.roll, consequences=()) if secret else outcome.roll
    test = RollCard(roll, periods=periods_at(action.table), **details)
    card = action.open_card(
        test, undo=Undo.DEAN, uid=roll.key, subject=uid, parent=planned.parent, sealed=secret
    )
    if not secret:
        party.update(action, *outcome.party.values())
        action.sync_offers(card, None, test)
        record_harm_on_targets(action, party, card, None, test)
        if spec.helps:
            deliver_help(action, party, card, roll, dice.house, first_time=True)
        if spec.trial is SpecialRoll.DEFENSE:
            deliver_defense(action, party, card, roll, dice.house, outcome.party)
        sync_related_rows(action, card, None, test)
    check_all_faces_used(dice)
    return card


def _link_help_and_close_requests(action: Recording, card: Card, spec: RollSpec) -> None:
    if helps := [bonus.key for bonus in spec.bonuses_of_kind(BonusKind.HELP)]:
        for help_card in Card.objects.filter(table=action.table, uid__in=helps):
            action.set(help_card, parent=card)
    for offer in open_requests_by(action.table.pk, card.subject):
        action.set(offer, removed=True)
