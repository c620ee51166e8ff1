"""Using an ability from the sheet."""

from rules.engine.dice import Dice, ThrownDice
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.abilities.ability import UseContext, UseTargets
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat import mark_stress
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import Cost
from rules.engine.refusal import Refusal, first_or_refuse


def pay_outside_roll(
    scholar: CharacterStats, cost: Cost, dice: Dice, switches: Switches
) -> tuple[CharacterStats, str]:
    """Pay a cost outside any test. The text describes any roll for the last Stress slot."""
    marked = mark_stress.pay(scholar, cost, switches, ThrownDice(dice))
    return marked.after, marked.last_slot.last_slot_text if marked.last_slot else ""


def use(
    key: str,
    holder: CharacterStats,
    name: str,
    use_key: str,
    allies: tuple[CharacterStats, ...],
    words: str,
    dice: Dice,
    switches: Switches,
) -> tuple[tuple[CharacterStats, ...], tuple[str, ...]]:
    """Return everyone whom it changes, the holder first, and what the log should add."""
    ability = ABILITIES[name]
    matches = (each for each in ability.uses(holder) if each.key == use_key)
    chosen = first_or_refuse(matches, f"{holder.name} cannot use {name} just now.")
    allies = allies if chosen.targets else ()
    if any(ally.key == holder.key for ally in allies):
        raise Refusal(f"{name} is for others, and not for oneself.")
    if chosen.targets and not allies:
        raise Refusal("Pick who it is for.")
    if chosen.targets is UseTargets.ONE_ALLY and len(allies) > 1:
        raise Refusal(f"{name} is for one ally at a time.")
    holder, rolled = pay_outside_roll(holder, chosen.cost, dice, switches)
    changed = (holder, *ability.use(UseContext(key, holder, allies, words, switches)))
    several = chosen.targets is UseTargets.ALLIES
    for_whom = f"For {', '.join(ally.name for ally in allies)}" if several else ""
    how = chosen.label if len(ability.uses(holder)) > 1 else ""
    return tuple({each.key: each for each in changed}.values()), (how, for_whom, rolled, words)
