"""Both games’ models. Shared code imports only `sheets.models.people`."""

from sheets.models.ink.characters import Character
from sheets.models.ink.debts_and_prices import Debt, Price
from sheets.models.ink.fights import BestiaryFoe, Encounter, Foe
from sheets.models.ink.scholars import (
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
from sheets.models.people import Person
from sheets.models.salt import BloodsaltAnswer, Sailor, SailorPick, Tie
