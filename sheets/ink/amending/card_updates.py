"""Saves an amended card, and updates the sheets and the other cards that depend on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.engine.dice import Dice
from rules.engine.ink.combat import direct_harm
from rules.engine.ink.rolls import consequence_diffs, help_and_advantage
from rules.engine.ink.rolls.consequence_diffs import AllStats, Consequence
from rules.engine.ink.rolls.roll import Roll, amend, defense_spec_against, with_defense
from rules.engine.ink.rolls.spec import RollSpec
from rules.log.cards import CardState
from rules.log.recording import Recording
from rules.models import Card
from sheets.ink.amending import side_effects
from sheets.ink.log.cards import RollCard, roll_or_deal_of
from sheets.ink.log.past_stats import with_past_stats
from sheets.ink.party import Party
from sheets.ink.rolling.help import bank_help
from sheets.ink.table import switches_at


def roll_to_amend(party: Party, card: Card, spec: RollSpec | None = None) -> Roll:
    """The card's Roll, with the past stats of everyone whom the new spec involves."""
    roll = RollCard.of(card).roll
    others = (spec or roll.spec).others_affected
    return with_past_stats(party.table, card, roll, (card.subject, *others))


def stats_for_amending(party: Party, card: Card, *specs: RollSpec) -> AllStats:
    """Everyone's present stats. A Defense precedes its Attack's harm, so leave that harm out."""
    all_stats = party.stats_for(card.subject, *specs)
    if not specs[0].is_defense or not card.parent:
        return all_stats
    attack = RollCard.of(card.parent).roll
    return consequence_diffs.without_harm(all_stats, card.subject, attack.consequences)


def apply_new_spec(
    action: Recording,
    party: Party,
    card: Card,
    spec: RollSpec,
    dice: Dice,
    all_stats: AllStats | None = None,
) -> None:
    """Work a test or a Deal out again for a new spec, and save it."""
    was = roll_or_deal_of(card)
    with party.explaining_absence():
        if isinstance(was, RollCard):
            roll = roll_to_amend(party, card, spec)
            roll = amend(stats_for_amending(party, card, was.spec, spec), roll, spec, dice)
            save_amended_roll(action, party, card, roll, dice)
            return
        all_stats = party.stats_for(card.subject, spec) | dict(all_stats or {})
        effect = replace(was.effect, spec=spec)
        effect = with_past_stats(action.table, card, effect, spec.others_affected)
        effect = direct_harm.resolve(all_stats, effect, dice)
        _save_consequences(action, party, all_stats, was.effect.consequences, effect.consequences)
    now = replace(was, effect=effect)
    action.set(card, state=now.dump())
    action.sync_offers(card, was, now)


def record_target_answer(
    action: Recording, party: Party, card: Card, target: str, dice: Dice, **answers: Any
) -> None:
    spec = roll_or_deal_of(card).spec
    assert spec.strike
    strike = spec.strike.with_answers(target, **answers)
    apply_new_spec(action, party, card, replace(spec, strike=strike), dice)


def save_amended_roll(
    action: Recording,
    party: Party,
    card: Card,
    roll: Roll,
    dice: Dice,
    flaw: str = "",
    all_stats: AllStats | None = None,
    **changes: Any,
) -> RollCard:
    """`all_stats` are the unclamped stats left by an earlier card in the same amendment."""
    was = RollCard.of(card)
    now = replace(was, roll=roll, **changes)
    all_stats = party.stats_for(card.subject, was.spec, now.spec) | dict(all_stats or {})
    old, new = side_effects.unexpired_consequences(action.table, card, was, now)
    paid = [each for defense in now.defenses for each in defense.consequences]
    to_undo = consequence_diffs.without_aegis_used_by(old, paid)
    all_stats = _save_consequences(action, party, all_stats, to_undo, new)
    if scholar := party.get(card.subject):
        now = side_effects.sync_gained_item_or_flaw(action, scholar, was, now, flaw)
    action.set(card, state=now.dump())
    action.sync_offers(card, was, now)
    side_effects.record_harm_on_targets(action, party, card, was, now)
    if now.roll.breakdown != was.roll.breakdown or _hit_statuses(now) != _hit_statuses(was):
        action.touch(card, spotlit=action.revision)
    if now.roll.breakdown != was.roll.breakdown and now.spec.helps:
        deliver_help(action, party, card, now.roll, dice.house, first_time=False)
    if now.spec.is_defense:
        deliver_defense(action, party, card, now.roll, dice.house, all_stats)
    new_total = now.roll.breakdown.total != was.roll.breakdown.total
    if new_total or now.spec.others_affected != was.spec.others_affected:
        _update_defenses(action, party, card, now, dice.house)
    if now.deal and now.roll.misspells != was.roll.misspells:
        dealt = action.find(Card, now.deal, "Deal")
        spec = replace(roll_or_deal_of(dealt).spec, void=not now.roll.misspells)
        apply_new_spec(action, party, dealt, spec, dice.house, all_stats)
    side_effects.sync_related_rows(action, card, was, now)
    return now


def deliver_help(
    action: Recording, party: Party, card: Card, roll: Roll, dice: Dice, *, first_time: bool
) -> None:
    """Add a Help's bonus (H1) to the test that it helped, or bank it for the ally's next test."""
    if not card.parent:
        bank_help(action, party, roll, first_time=first_time)
        return
    was = RollCard.of(card.parent).spec
    spec = help_and_advantage.with_help(was, help_and_advantage.bonus_from_help(roll))
    if spec != was:
        apply_new_spec(action, party, card.parent, spec, dice)
        # Leave the spotlight on the test that was helped.
        action.touch(card, spotlit=None)


def deliver_defense(
    action: Recording, party: Party, card: Card, roll: Roll, dice: Dice, all_stats: AllStats
) -> None:
    """Write a Defense into its Attack. The sheet is clamped once, after both cost and harm."""
    attack = card.parent
    assert attack
    state = RollCard.of(attack)
    defenses = tuple({each.scholar.key: each for each in (*state.defenses, roll)}.values())
    all_stats = party.stats_for(attack.subject, state.spec) | dict(all_stats)
    with party.explaining_absence():
        now = with_defense(roll_to_amend(party, attack), roll)
        now = amend(all_stats, now, now.spec, dice)
        save_amended_roll(action, party, attack, now, dice, all_stats=all_stats, defenses=defenses)


def apply_revealed_roll(action: Recording, card: Card) -> None:
    """A Scholar's secret test costs and gives nothing until it is revealed."""
    state = CardState.of(card)
    if isinstance(state, RollCard) and (party := Party(action.table)).get(card.subject):
        apply_new_spec(action, party, card, state.spec, action.dice)
        action.sync_offers(card, None, RollCard.of(card))


def _save_consequences(
    action: Recording,
    party: Party,
    all_stats: AllStats,
    old: Sequence[Consequence],
    new: Sequence[Consequence],
) -> AllStats:
    """Replace the consequences on the sheets. Return the stats from before they were clamped."""
    after = consequence_diffs.replace_party_consequences(all_stats, old, new)
    switches = switches_at(action.table)
    for uid, stats in after.items():
        was = party.all_stats.get(uid) or party.character(uid).stats
        party.update(action, consequence_diffs.enforce_limits(stats, was, switches))
    return after


def _update_defenses(
    action: Recording, party: Party, card: Card, now: RollCard, dice: Dice
) -> None:
    """An amended Attack changes whether each Defense is needed, and whether it holds."""
    for defense in now.defenses:
        if (spec := defense_spec_against(now.roll, defense)) != defense.spec:
            child = action.find(Card, defense.key, "Defense")
            child.parent = card
            apply_new_spec(action, party, child, spec, dice)


def _hit_statuses(test: RollCard) -> list[str]:
    return [result.hit_status for result in test.target_results]
