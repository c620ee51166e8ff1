"""Blood & Ink’s models. Blood & Salt’s are in `salt`, and shared code imports only `people`."""

from sheets.models import salt
from sheets.models.ink.characters import Character
from sheets.models.ink.debts_and_prices import Debt, Price
from sheets.models.ink.fights import BestiaryFoe, Encounter, Foe
from sheets.models.ink.scholars import Advance, Flaw, Item, Scholar, Skill, Spell, Talent, Trait
from sheets.models.people import Person, Portrait
