"""Using an ability from the sheet."""

from rules.engine import marking
from rules.engine.abilities import ABILITIES
from rules.engine.abilities.ability import Company, Occasion
from rules.engine.claims import Cost
from rules.engine.dice import Cup, Dice
from rules.engine.refusal import Refusal
from rules.engine.switches import Switches
from rules.engine.tracks import Standing


def paid(scholar: Standing, cost: Cost, dice: Dice, switches: Switches) -> tuple[Standing, str]:
    """Pay a cost outside any test. The text describes any roll for the last Stress slot."""
    marked = marking.pay(scholar, cost, switches, Cup(dice))
    return marked.after, marked.last_slot.last_slot_text if marked.last_slot else ""


def use(
    key: str,
    user: Standing,
    name: str,
    way: str,
    allies: tuple[Standing, ...],
    words: str,
    dice: Dice,
    switches: Switches,
) -> tuple[tuple[Standing, ...], tuple[str, ...]]:
    """Return everyone whom it changes, the user first, and what the log should add."""
    ability = ABILITIES[name]
    chosen = next((each for each in ability.uses(user) if each.key == way), None)
    if chosen is None:
        raise Refusal(f"{user.name} cannot use {name} just now.")
    allies = allies if chosen.company else ()
    if any(ally.key == user.key for ally in allies):
        raise Refusal(f"{name} is for others, and not for oneself.")
    if chosen.company and not allies:
        raise Refusal("Pick who it is for.")
    if chosen.company is Company.ONE_ALLY and len(allies) > 1:
        raise Refusal(f"{name} is for one ally at a time.")
    user, rolled = paid(user, chosen.cost, dice, switches)
    changed = (user, *ability.use(Occasion(key, chosen, user, allies, words, switches)))
    several = chosen.company is Company.ALLIES
    company = f"For {', '.join(ally.name for ally in allies)}" if several else ""
    how = chosen.label if len(ability.uses(user)) > 1 else ""
    return tuple({each.key: each for each in changed}.values()), (how, company, rolled, words)
