"""Writing a card's new state, and passing it on to the cards that it bears on."""

from dataclasses import replace
from typing import Any

from rules.engine import allies, bank, effects, rolls
from rules.engine.claims import Claim, Trial
from rules.engine.dice import Dice, ScriptedDice
from rules.engine.refusal import Refusal
from rules.engine.rolls import Outcome, Roll
from rules.models import Card
from rules.recording import Recording
from sheets.actions.aftermath import follow_up, keep_gains, note_harm
from sheets.cards import Tested, harmful
from sheets.party import Party


def reclaim(entry: Recording, party: Party, card: Card, claim: Claim, dice: Dice) -> None:
    """Bring a test or a Deal in line with a new claim."""
    was = harmful(card)
    standings = party.around(card.subject, was.claim, claim)
    if isinstance(was, Tested):
        revise(
            entry, party, card, rolls.amend(standings, was.roll, claim, dice, entry.switches), dice
        )
        return
    after, effect = effects.resolve(
        standings, replace(was.effect, claim=claim), dice, entry.switches
    )
    party.update(entry, *after.values())
    now = replace(was, effect=effect)
    entry.set(card, state=now.dump())
    entry.keep_offers(card, was, now)


def answer_blow(
    entry: Recording, party: Party, card: Card, target: str, dice: Dice, **answers: Any
) -> None:
    claim = harmful(card).claim
    assert claim.strike
    reclaim(
        entry, party, card, replace(claim, strike=claim.strike.answered(target, **answers)), dice
    )


def revise(
    entry: Recording,
    party: Party,
    card: Card,
    outcome: Outcome,
    dice: Dice,
    flaw: str = "",
    **changes: Any,
) -> Tested:
    was = Tested.of(card)
    now = replace(was, roll=outcome.roll, **changes)
    party.update(entry, *outcome.party.values())
    if scholar := party.get(card.subject):
        now = keep_gains(entry, scholar, was, now, flaw)
    entry.set(card, state=now.dump())
    entry.keep_offers(card, was, now)
    note_harm(entry, party, card, was, now)
    if now.roll.working != was.roll.working or _upshots(now) != _upshots(was):
        entry.touch(card, spotlit=entry.revision)
    if now.roll.working != was.roll.working and now.claim.helps:
        deliver_help(entry, party, card, now.roll, dice.house, first_time=False)
    if now.claim.trial is Trial.DEFENSE:
        deliver_defense(entry, party, card, now.roll, dice.house)
    if now.roll.working.total != was.roll.working.total:
        _tell_defenders(entry, party, card, now, dice.house)
    follow_up(entry, card, was, now)
    return now


def deliver_help(
    entry: Recording, party: Party, card: Card, roll: Roll, dice: Dice, *, first_time: bool
) -> None:
    """H1: add to the test that was helped or, if that is still to come, bank it."""
    assert roll.claim.helps
    aid = allies.aid_from(roll)
    if main := card.parent:
        was = Tested.of(main).claim
        if (claim := allies.helped(was, aid)) != was:
            reclaim(entry, party, main, claim, dice)
            # The table wants to see what became of the test, more than the Help itself.
            entry.touch(card, spotlit=None)
    elif (target := party.standings.get(roll.claim.helps.key)) and (
        first_time or bank.holds(target, aid.key)
    ):
        party.update(entry, bank.deposit(target, aid))


def deliver_defense(entry: Recording, party: Party, card: Card, roll: Roll, dice: Dice) -> None:
    attack = card.parent
    assert attack
    state = Tested.of(attack)
    defenses = {each.scholar.key: each for each in (*state.defenses, roll)}
    entry.set(attack, state=replace(state, defenses=tuple(defenses.values())).dump())
    answer_blow(entry, party, attack, roll.scholar.key, dice, asked=False, defense=roll.defense)


def check_dice(entry: Recording, dice: Dice) -> None:
    if dice.typed and entry.switches.real_dice != "allowed":
        raise Refusal("At this table the server rolls everything.")


def check_all_used(dice: Dice) -> None:
    if isinstance(dice, ScriptedDice) and dice.unused:
        raise Refusal("There are more faces than dice. Type them again.", "faces")


def _tell_defenders(entry: Recording, party: Party, card: Card, now: Tested, dice: Dice) -> None:
    """Whether a Defense holds, and so earns an Additional Effect, turns on the Attack's total."""
    for defense in now.defenses:
        child = entry.find(Card, defense.key, "Defense")
        child.parent = card
        reclaim(entry, party, child, replace(defense.claim, against=now.roll.working.total), dice)


def _upshots(test: Tested) -> list[str]:
    return [blow.upshot for blow in test.blows]
