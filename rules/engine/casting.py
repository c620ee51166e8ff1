"""The steps of a successful casting: healing and the Gift bonus (rules G3 and G5)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine import bank, tracks
from rules.engine.abilities import ABILITIES
from rules.engine.claims import Banked, Claim
from rules.engine.consequences import Step
from rules.engine.differences import StepKind
from rules.engine.named import Named
from rules.engine.spells import Elements
from rules.engine.switches import Switches
from rules.engine.working import Band, Working


def steps(
    key: str, caster: Named, claim: Claim, breakdown: Working, switches: Switches
) -> Iterator[Step]:
    if not (casting := claim.casting) or breakdown.band is Band.FAILURE:
        return
    if casting.heals:
        amount = casting.heals + casting.sacrifice
        heal = partial(tracks.clear_stress, amount=amount, switches=switches)
        for each in casting.subjects:
            yield Step(
                f"heal-{each.key}-{amount}", "Healing", each.key, heal, kind=StepKind.HEALING
            )
    if casting.gift_to and (bonus := casting.gift(breakdown.total)):
        gift = Banked(f"{key}-gift", f"{caster.name}’s Gift", bonus, rule="G5")
        yield Step(
            f"gift-{casting.gift_to.key}-{bonus}",
            "The Gift",
            casting.gift_to.key,
            partial(bank.deposit, item=gift),
            anchor="gift",
            late=True,
            kind=StepKind.GIFT,
        )


def elements_as_cast(claim: Claim) -> Elements:
    assert claim.casting
    elements = claim.casting.elements
    for power in claim.powers:
        elements = (
            ABILITIES[power.key].change_elements(elements) if power.key in ABILITIES else elements
        )
    if claim.casting.victim and not elements.has("component", "Sacrificial"):
        component = " and ".join(filter(None, (elements.component, "Sacrificial")))
        return replace(elements, component=component)
    return elements
