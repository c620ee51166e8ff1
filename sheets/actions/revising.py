"""Saves an amended card, and updates the sheets and the other cards that depend on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.engine import allies, bank, differences, effects, rolls
from rules.engine.claims import Claim
from rules.engine.dice import Dice, ScriptedDice
from rules.engine.differences import Consequence, Standings
from rules.engine.refusal import Refusal
from rules.engine.rolls import Roll
from rules.models import Card
from rules.recording import Recording
from sheets.actions.aftermath import follow_up, keep_gains, note_harm, still_lasting
from sheets.cards import Tested, harmful
from sheets.party import Party
from sheets.past import recalled


def roll_on(party: Party, card: Card, claim: Claim | None = None) -> Roll:
    """The card's Roll, with the past state of everyone whom the new spec involves."""
    roll = Tested.of(card).roll
    return recalled(party.table, card, roll, (card.subject, *(claim or roll.claim).others_affected))


def standings_for(party: Party, card: Card, *claims: Claim) -> Standings:
    """Everyone's present state. For a Defense, without the Attack's harm, which comes after it."""
    standings = party.states_for(card.subject, *claims)
    if not claims[0].is_defense or not card.parent:
        return standings
    return differences.unharmed(standings, card.subject, Tested.of(card.parent).roll.consequences)


def reclaim(
    entry: Recording,
    party: Party,
    card: Card,
    claim: Claim,
    dice: Dice,
    standings: Standings | None = None,
) -> None:
    """Work a test or a Deal out again for a new spec, and save it."""
    was = harmful(card)
    with party.explaining_absence():
        if isinstance(was, Tested):
            roll = roll_on(party, card, claim)
            roll = rolls.amend(standings_for(party, card, was.claim, claim), roll, claim, dice)
            revise(entry, party, card, roll, dice)
            return
        standings = party.states_for(card.subject, claim) | dict(standings or {})
        effect = recalled(
            entry.table, card, replace(was.effect, claim=claim), claim.others_affected
        )
        now = replace(was, effect=effects.resolve(standings, effect, dice))
        _save_consequences(
            entry, party, standings, was.effect.consequences, now.effect.consequences
        )
    entry.set(card, state=now.dump())
    entry.sync_offers(card, was, now)


def answer_blow(
    entry: Recording, party: Party, card: Card, target: str, dice: Dice, **answers: Any
) -> None:
    claim = harmful(card).claim
    assert claim.strike
    reclaim(
        entry,
        party,
        card,
        replace(claim, strike=claim.strike.with_answers(target, **answers)),
        dice,
    )


def revise(
    entry: Recording,
    party: Party,
    card: Card,
    roll: Roll,
    dice: Dice,
    flaw: str = "",
    standings: Standings | None = None,
    **changes: Any,
) -> Tested:
    """`standings` are the unclamped states left by an earlier card in the same amendment."""
    was = Tested.of(card)
    now = replace(was, roll=roll, **changes)
    standings = party.states_for(card.subject, was.claim, now.claim) | dict(standings or {})
    old, new = still_lasting(entry.table, card, was, now)
    paid = [each for defense in now.defenses for each in defense.consequences]
    standings = _save_consequences(entry, party, standings, differences.outdrawn(old, paid), new)
    if scholar := party.get(card.subject):
        now = keep_gains(entry, scholar, was, now, flaw)
    entry.set(card, state=now.dump())
    entry.sync_offers(card, was, now)
    note_harm(entry, party, card, was, now)
    if now.roll.working != was.roll.working or _hit_statuses(now) != _hit_statuses(was):
        entry.touch(card, spotlit=entry.revision)
    if now.roll.working != was.roll.working and now.claim.helps:
        deliver_help(entry, party, card, now.roll, dice.house, first_time=False)
    if now.claim.is_defense:
        deliver_defense(entry, party, card, now.roll, dice.house, standings)
    if (
        now.roll.working.total != was.roll.working.total
        or now.claim.others_affected != was.claim.others_affected
    ):
        _update_defenses(entry, party, card, now, dice.house)
    if now.deal and now.roll.misspells != was.roll.misspells:
        dealt = entry.find(Card, now.deal, "Deal")
        claim = replace(harmful(dealt).claim, void=not now.roll.misspells)
        reclaim(entry, party, dealt, claim, dice.house, standings)
    follow_up(entry, card, was, now)
    return now


def deliver_help(
    entry: Recording, party: Party, card: Card, roll: Roll, dice: Dice, *, first_time: bool
) -> None:
    """H1: add to the test that was helped or, if that is still to come, bank it."""
    assert roll.claim.helps
    bonus = allies.aid_from(roll)
    if main := card.parent:
        was = Tested.of(main).claim
        if (claim := allies.helped(was, bonus)) != was:
            reclaim(entry, party, main, claim, dice)
            # Leave the spotlight on the test that was helped.
            entry.touch(card, spotlit=None)
    elif (target := party.standings.get(roll.claim.helps.key)) and (
        first_time or bank.holds(target, bonus.key)
    ):
        party.update(entry, bank.deposit(target, bonus))


def deliver_defense(
    entry: Recording, party: Party, card: Card, roll: Roll, dice: Dice, standings: Standings
) -> None:
    """The Defense and the harm are one change to the sheet, so it is clamped only after both."""
    attack = card.parent
    assert attack
    state = Tested.of(attack)
    defenses = tuple({each.scholar.key: each for each in (*state.defenses, roll)}.values())
    standings = party.states_for(attack.subject, state.claim) | dict(standings)
    with party.explaining_absence():
        answered = rolls.defended(roll_on(party, attack), roll)
        answered = rolls.amend(standings, answered, answered.claim, dice)
        revise(entry, party, attack, answered, dice, standings=standings, defenses=defenses)


def check_dice(entry: Recording, dice: Dice) -> None:
    if dice.typed and entry.switches.real_dice != "allowed":
        raise Refusal("At this table the server rolls everything.")


def check_all_used(dice: Dice) -> None:
    if isinstance(dice, ScriptedDice) and dice.unused:
        raise Refusal("There are more faces than dice. Type them again.", "faces")


def _save_consequences(
    entry: Recording,
    party: Party,
    standings: Standings,
    old: Sequence[Consequence],
    new: Sequence[Consequence],
) -> Standings:
    """Replace the consequences on the sheets. Return the states from before they were clamped."""
    after = differences.exchanged(standings, old, new)
    for uid, standing in after.items():
        was = party.standings.get(uid) or party.character(uid).standing
        party.update(entry, differences.bounded(standing, was, entry.switches))
    return after


def _update_defenses(entry: Recording, party: Party, card: Card, now: Tested, dice: Dice) -> None:
    """An amended Attack changes whether each Defense is needed, and whether it holds."""
    for defense in now.defenses:
        if (claim := rolls.against(now.roll, defense)) != defense.claim:
            child = entry.find(Card, defense.key, "Defense")
            child.parent = card
            reclaim(entry, party, child, claim, dice)


def _hit_statuses(test: Tested) -> list[str]:
    return [result.hit_status for result in test.target_results]
