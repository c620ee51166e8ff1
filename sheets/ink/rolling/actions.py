"""Rolling a test and writing its card."""

from dataclasses import replace
from typing import Any

from rules.engine.dice import Dice
from rules.engine.ink.combat.strikes import OwedAnswer
from rules.engine.ink.rolls import roll as engine
from rules.log.cards import card_to_show
from rules.log.recording import AlreadyDone, Recording, recording
from rules.models import Card, Seat, Undo, new_uid
from sheets.ink.amending import card_updates
from sheets.ink.amending.side_effects import record_harm_on_targets, sync_related_rows
from sheets.ink.fights.turns import count_as_turn
from sheets.ink.log.cards import AskCard, RollCard, SacrificeCard
from sheets.ink.log.queries import answers_to, ask_of, open_requests_by, sacrifice_consents
from sheets.ink.log.stale_cards import require_card_as_seen
from sheets.ink.party import Party
from sheets.ink.rolling import typed_dice
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.rolling.help import link_spent_help, prompt_for_flashback
from sheets.ink.rolling.planning import AskAnswered, RollPlan, plan_roll
from sheets.ink.rolling.targeting import check_has_target
from sheets.ink.table import periods_at, switches_at
from sheets.models import Character, Scholar


def roll_test(seat: Seat, scholar_uid: str, choices: RollChoices, dice: Dice) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        scholar = party.played_by(seat, scholar_uid)
        return card_to_show(roll_for(action, party, scholar, choices, dice))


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
        plan = plan_roll(seat, party, scholar, choices, switches_at(action.table))
    except AskAnswered:
        answer = answers_to(action.table, choices.ask).filter(subject=scholar.uid).first()
        if not answer:
            raise
        raise AlreadyDone(answer, "That test was already rolled.") from None
    check_has_target(party, choices, plan.spec)
    if plan.parent and not choices.revels:
        require_card_as_seen(seat, plan.parent)
    asked = ask_of(plan.ask) if plan.ask else AskCard((), everyone=False)
    if plan.spec.casting and (victim := plan.spec.casting.victim):
        for consent in sacrifice_consents(action.table, scholar.uid):
            if SacrificeCard.of(consent).ally == victim:
                action.depend_on(consent, field="state")
    stand_in = "the Dean" if seat.is_dean else seat.title
    card = make_test(
        action,
        party,
        scholar,
        plan,
        dice,
        secret=choices.secret,
        purpose=purpose or asked.occasion or asked.purpose,
        debt=asked.debt,
        rolled_by="" if scholar.player_id == seat.pk else stand_in,
        ruling_reason=choices.reason if choices.ruling else "",
    )
    if card.sealed:
        return card

    spec = plan.spec
    on_sheet = (*scholar.skills, *scholar.flaws, *scholar.talents, *scholar.items, *scholar.spells)
    named = {each.key for each in (spec.skill, spec.casting, *spec.flaws, *spec.powers) if each}
    action.depend_on(scholar, *(trait for trait in on_sheet if trait.uid in named), field="die")
    if scholar.is_held_by(seat) and scholar.own_dice != dice.typed:
        action.touch(scholar, own_dice=dice.typed)
    if plan.ask and plan.ask.kind == OwedAnswer.RESIST:
        hit, house = plan.ask.card, dice.house
        card_updates.record_target_answer(action, party, hit, scholar.uid, house, resisted=True)
    elif plan.ask:
        action.set(plan.ask, removed=True)
    link_spent_help(action, card, spec)
    if spec.ally:
        prompt_for_flashback(action, party, card, spec.ally.key, scholar.uid)
    for offer in open_requests_by(action.table.pk, scholar.uid):
        action.set(offer, removed=True)
    return card


def make_test(
    action: Recording,
    party: Party,
    character: Character,
    plan: RollPlan,
    dice: Dice,
    *,
    secret: bool = False,
    **details: Any,
) -> Card:
    """Roll a Scholar's test or a Foe's, and put its card in the log."""
    spec, uid = plan.spec, character.uid
    typed_dice.check_real_dice_allowed(action, dice)
    if spec.strike or spec.casting:
        count_as_turn(action, party, character)
    all_stats = party.stats_for(uid, spec)
    outcome = engine.roll(all_stats, new_uid(), uid, spec, dice, switches_at(action.table))
    # A secret test has no consequences until it is revealed.
    roll = replace(outcome.roll, consequences=()) if secret else outcome.roll
    test = RollCard(roll, periods=periods_at(action.table, uid), **details)
    card = action.open_card(
        test, undo=Undo.DEAN, uid=roll.key, subject=uid, parent=plan.parent, sealed=secret
    )
    if not secret:
        party.update(action, *outcome.party.values())
        action.sync_offers(card, None, test)
        record_harm_on_targets(action, party, card, None, test)
        if spec.helps:
            card_updates.deliver_help(action, party, card, roll, dice.house, first_time=True)
        if spec.is_defense:
            card_updates.deliver_defense(action, party, card, roll, dice.house, outcome.party)
        sync_related_rows(action, card, None, test)
    typed_dice.check_all_faces_used(dice)
    return card
