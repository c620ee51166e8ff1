from sheets.models.characters import Character
from sheets.models.dealings import Debt, Person, Price
from sheets.models.fights import Beast, Encounter, Foe
from sheets.models.sailors import Pick, Sailor, Tie, Truth
from sheets.models.scholars import (
    Advance,
    Flaw,
    Item,
    Portrait,
    Scholar,
    Skill,
    Spell,
    Talent,
    Trait,
)

__all__ = [
    "Advance",
    "Beast",
    "Character",
    "Debt",
    "Encounter",
    "Flaw",
    "Foe",
    "Item",
    "Person",
    "Pick",
    "Portrait",
    "Price",
    "Sailor",
    "Scholar",
    "Skill",
    "Spell",
    "Talent",
    "Tie",
    "Trait",
    "Truth",
]
