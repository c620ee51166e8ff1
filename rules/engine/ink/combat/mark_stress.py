"""Marking Stress, as a cost (rule S3) or as harm (steps 4 to 6 of rule F7)."""

from dataclasses import dataclass, replace
from functools import partial

from rules.engine.dice import ThrownDice
from rules.engine.ink.abilities import ABILITIES, Ability, abilities_of
from rules.engine.ink.character import tracks
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.stress_tally import add_to_tally, calls_for_resist
from rules.engine.ink.combat.strikes import Harm, HarmTerm, Reaction, Strike, TermKind
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import Cost
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class StressResult:
    after: CharacterStats
    harm: Harm | None = None
    # Soulbound's roll, if a cost reached the last Stress slot.
    last_slot: HarmTerm | None = None


def pay(
    scholar: CharacterStats,
    cost: Cost,
    switches: Switches,
    thrown_dice: ThrownDice | None = None,
    purpose: str = "",
) -> StressResult:
    """Pay in full or refuse (S3). With no dice it is a preview, and rolls for no last slot."""
    scholar, stress = tracks.spend_rest(scholar, cost.rest), cost.stress
    if cost.serendipity:
        scholar = tracks.spend_serendipity(scholar)
    if stress and switches.aegis_covers == "costs_and_harm":
        stress, scholar = max(stress - scholar.aegis, 0), scholar.without_aegis()
    if stress > scholar.free_slots:
        state = "is Maxed" if scholar.maxed else "has too few free slots"
        raise Refusal(f"{scholar.name} {state} and cannot mark {stress} Stress.")
    after = replace(scholar, stress=scholar.stress + stress)
    fills = stress > 0 and after.maxed
    if fills and thrown_dice and (rolled := _roll_for_last_slot(scholar, thrown_dice, purpose, ())):
        ability, term = rolled
        after = replace(after, stress=after.stress + term.amount)
        return StressResult(ability.after_cost(after, term), last_slot=term)
    return StressResult(after)


def can_pay(scholar: CharacterStats, cost: Cost, switches: Switches) -> bool:
    try:
        pay(scholar, cost, switches)
    except Refusal:
        return False
    return True


def take_harm(
    target: CharacterStats,
    strike: Strike,
    terms: tuple[HarmTerm, ...],
    reactions: tuple[Reaction, ...],
    switches: Switches,
    thrown_dice: ThrownDice,
) -> StressResult:
    """`terms` is the damage so far, from steps 1 to 3 of F7."""
    for ability in abilities_of(target):
        terms = reduce_harm(terms, ability.term(ability.passive_reduction(strike)))
    # T5: Aegis is kept if nothing would be marked, unless it could stop a strike.
    can_land = strike.weapon is not None or switches.strike_lands == "overflow"
    if harm_left(terms) and (can_land or not target.maxed):
        terms = reduce_harm(terms, HarmTerm("Aegis", target.aegis, kind=TermKind.AEGIS))
        target = target.without_aegis()
    for each in reactions:
        ability = ABILITIES[each.ability]
        terms = reduce_harm(terms, ability.term(ability.reaction_reduction(each), each.holder.name))

    dropped = max(harm_left(terms) - target.free_slots, 0)
    lands = bool(dropped) and can_land and (target.maxed or switches.strike_lands == "overflow")
    terms = reduce_harm(terms, HarmTerm("Does not fit", dropped, kind=TermKind.OVERFLOW))
    fills = 0 < harm_left(terms) == target.free_slots
    if fills and (rolled := _roll_for_last_slot(target, thrown_dice, "harm", reactions)):
        _, term = rolled
        terms, lands = (*terms, term), lands and not term.amount

    after = replace(target, stress=target.stress + harm_left(terms))
    harm = Harm(terms, harm_left(terms), dropped, lands)
    if after.figures:
        return StressResult(after, replace(harm, condition=after.condition))
    shaken = calls_for_resist(target, strike.source, harm.marked)
    condition = "Maxed" if after.maxed else ""
    harm = replace(harm, source=strike.source, shakes=shaken, condition=condition)
    return StressResult(add_to_tally(after, harm), harm)


def harm_left(terms: tuple[HarmTerm, ...]) -> int:
    return sum(term.amount for term in terms)


def reduce_harm(terms: tuple[HarmTerm, ...], reduction: HarmTerm) -> tuple[HarmTerm, ...]:
    """Harm never falls below 0, so a reduction takes off no more than is left."""
    taken, note = min(reduction.amount, harm_left(terms)), reduction.note
    if taken < reduction.amount:
        note = ", ".join(filter(None, (note, f"up to {reduction.amount}")))
    return (*terms, replace(reduction, amount=-taken, note=note)) if taken else terms


def _roll_for_last_slot(
    scholar: CharacterStats, thrown_dice: ThrownDice, purpose: str, reactions: tuple[Reaction, ...]
) -> tuple[Ability, HarmTerm] | None:
    purpose = f"last-slot-{purpose}-{scholar.key}"
    for ability in abilities_of(scholar):
        label = f"{scholar.name}’s {ability.name}"
        throw = partial(thrown_dice.throw, purpose, label, by_house=True)
        reacted = any(each.ability == ability.name for each in reactions)
        if term := ability.at_last_slot(scholar, throw, reacted=reacted):
            return ability, term
    return None
