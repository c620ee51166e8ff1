"""The steps of a successful casting: healing and the Gift bonus (rules G3 and G5)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character import tracks
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic.spells import Elements
from rules.engine.ink.rolls import banked_bonuses
from rules.engine.ink.rolls.breakdown import Band, RollBreakdown
from rules.engine.ink.rolls.consequence_diffs import StepKind
from rules.engine.ink.rolls.consequences import RollStep
from rules.engine.ink.rolls.spec import BankedBonus, RollSpec
from rules.engine.named import Named


def steps(
    key: str, caster: Named, spec: RollSpec, breakdown: RollBreakdown, switches: Switches
) -> Iterator[RollStep]:
    if not (casting := spec.casting) or breakdown.band is Band.FAILURE:
        return
    if casting.heals:
        amount = casting.heals + casting.sacrifice
        heal = partial(tracks.clear_stress, amount=amount, switches=switches)
        for each in casting.subjects:
            step_key = f"heal-{each.key}-{amount}"
            yield RollStep(step_key, "Healing", each.key, heal, kind=StepKind.HEALING)
    if casting.gift_to and (bonus := casting.gift(breakdown.total)):
        gift = BankedBonus(f"{key}-gift", f"{caster.name}’s Gift", bonus, rule="G5")
        give, taker = partial(banked_bonuses.deposit, item=gift), casting.gift_to.key
        step_key = f"gift-{taker}-{bonus}"
        yield RollStep(step_key, "The Gift", taker, give, "gift", late=True, kind=StepKind.GIFT)


def elements_as_cast(spec: RollSpec) -> Elements:
    assert spec.casting
    elements = spec.casting.elements
    for power in spec.powers:
        if power.key in ABILITIES:
            elements = ABILITIES[power.key].change_elements(elements)
    if spec.casting.victim and not elements.has("component", "Sacrificial"):
        component = " and ".join(filter(None, (elements.component, "Sacrificial")))
        return replace(elements, component=component)
    return elements
