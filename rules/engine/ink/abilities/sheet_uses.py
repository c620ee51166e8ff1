"""Using an ability from the sheet."""

from rules.engine.dice import Dice, ThrownDice
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.abilities.ability import UseContext, UseTargets
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat import mark_stress
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import Cost
from rules.engine.refusal import Refusal


def pay_outside_roll(
    scholar: CharacterStats, cost: Cost, dice: Dice, switches: Switches
) -> tuple[CharacterStats, str]:
    """Pay a cost outside any test. The text describes any roll for the last Stress slot."""
    marked = mark_stress.pay(scholar, cost, switches, ThrownDice(dice))
    return marked.after, marked.last_slot.last_slot_text if marked.last_slot else ""


def use(
    key: str,
    user: CharacterStats,
    name: str,
    use_key: str,
    allies: tuple[CharacterStats, ...],
    words: str,
    dice: Dice,
    switches: Switches,
) -> tuple[tuple[CharacterStats, ...], tuple[str, ...]]:
    """Return everyone whom it changes, the user first, and what the log should add."""
    ability = ABILITIES[name]
    chosen = next((each for each in ability.uses(user) if each.key == use_key), None)
    if chosen is None:
        raise Refusal(f"{user.name} cannot use {name} just now.")
    allies = allies if chosen.company else ()
    if any(ally.key == user.key for ally in allies):
        raise Refusal(f"{name} is for others, and not for oneself.")
    if chosen.company and not allies:
        raise Refusal("Pick who it is for.")
    if chosen.company is UseTargets.ONE_ALLY and len(allies) > 1:
        raise Refusal(f"{name} is for one ally at a time.")
    user, rolled = pay_outside_roll(user, chosen.cost, dice, switches)
    changed = (user, *ability.use(UseContext(key, chosen, user, allies, words, switches)))
    several = chosen.company is UseTargets.ALLIES
    company = f"For {', '.join(ally.name for ally in allies)}" if several else ""
    how = chosen.label if len(ability.uses(user)) > 1 else ""
    return tuple({each.key: each for each in changed}.values()), (how, company, rolled, words)
