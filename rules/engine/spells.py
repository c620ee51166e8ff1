"""Section G: a Spell as it is cast."""

import re
from dataclasses import dataclass

from rules.engine.misspells import Toll
from rules.engine.named import Named
from rules.engine.switches import Switches

GLAM, GORE, GIFT = FAMILIES = ("Glam", "Gore", "Gift")
GLAMOURS = ("Concealing", "Influencing")
GLAM_FROM = 8
MISSPELL, TOLL = "misspell", "toll"


@dataclass(frozen=True)
class Elements:
    preparation: str = ""
    target: str = ""
    component: str = ""
    effect: str = ""

    def has(self, element: str, *names: str) -> bool:
        """Elements can be written freely, so "a slow ritual" is a Ritual."""
        words = getattr(self, element).casefold()
        return any(re.search(rf"\b{name.casefold()}\b", words) for name in names)

    def __str__(self) -> str:
        return " · ".join(
            filter(None, (self.preparation, self.target, self.component, self.effect))
        )


@dataclass(frozen=True)
class Casting(Named):
    elements: Elements
    # The Penalty of a potent Spell.
    penalty: int = 0
    heals: int = 0
    passives: tuple[str, ...] = ()
    # Those it is cast on, if it inflicts no Stress. Otherwise they are the Strike's targets.
    subjects: tuple[Named, ...] = ()
    # G5, Gore: who marks how much.
    victim: Named | None = None
    sacrifice: int = 0
    # Chosen after the dice. Each counts only while the total calls for it.
    misspell: str = ""
    # What the Misspell says is dealt, until the Dean deals it or lets it go.
    toll: Toll | None = None
    glamour: str = ""
    gift_to: Named | None = None

    def gains_glamour(self, total: int) -> bool:
        return GLAM in self.passives and total >= GLAM_FROM

    def gift(self, total: int) -> int:
        return (total >= 7) + (total >= 9) if GIFT in self.passives else 0


def passives(families: tuple[str, ...], picked: str, switches: Switches) -> tuple[str, ...]:
    """G5. Until one is picked, it is the family in which they first had a feature."""
    if switches.passives == "every":
        return families
    return (picked,) if picked in families else families[:1]
