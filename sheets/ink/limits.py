"""Size limits for the lists on a Scholar's sheet and at a Blood & Ink Table."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from rules.log.recording import row_created
from rules.models import Row
from sheets import models
from sheets.limits import MAX_CHARACTERS, MAX_IN_PLAY, check_limit

# These add up to the 1,000 lines that a character export may hold.
MAX_ON_A_SHEET: dict[type[models.Trait], tuple[int, str]] = {
    models.Skill: (100, "Skills"),
    models.Flaw: (100, "Flaws"),
    models.Item: (200, "items"),
    models.Spell: (100, "Spells"),
    models.Talent: (200, "abilities, Masteries and Pigmentations"),
    models.Advance: (300, "advances bought with XP"),
}
MAX_DEBTS = 200
MAX_PRICES = 500
MAX_IN_BESTIARY = 500
MAX_STAGED = 100


@receiver(row_created)
def require_within_limits(row: Row, **_: Any) -> None:
    match row:
        case models.Trait():
            most, what = MAX_ON_A_SHEET[type(row)]
            check_limit(row, most, f"A sheet holds at most {{}} {what}.", Q(scholar=row.scholar_id))
        case models.Debt():
            refusal = "A Scholar is party to at most {} Debts. Clear one first."
            for one in row.scholars:
                theirs = Q(debtor_scholar=one) | Q(creditor_scholar=one)
                check_limit(row, MAX_DEBTS, refusal, theirs)
        case models.Scholar():
            check_limit(row, MAX_IN_PLAY, "A table holds at most {} Scholars.", Q(fate=""))
            refusal = "A campaign holds at most {} Scholars, with its memorials."
            check_limit(row, MAX_CHARACTERS, refusal)
        case models.Price():
            check_limit(row, MAX_PRICES, "The list holds at most {} prices. Remove one first.")
        case models.BestiaryFoe():
            refusal = "The bestiary holds at most {} Foes. Take one out first."
            check_limit(row, MAX_IN_BESTIARY, refusal)
        # A nameless encounter starts at once, so it does not count as staged.
        case models.Encounter(name=name) if name:
            refusal = "At most {} encounters can be staged. Discard one first."
            check_limit(row, MAX_STAGED, refusal, Q(stage=models.Encounter.Stage.STAGED))
