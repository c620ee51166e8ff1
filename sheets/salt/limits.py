"""Size limits for a ship's crew and a sailor's ties."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from rules.log.recording import row_created
from rules.models import Row
from sheets.limits import MAX_CHARACTERS, MAX_IN_PLAY, check_limit
from sheets.models.salt import Sailor, Tie

MAX_TIES = 100


@receiver(row_created)
def require_within_limits(row: Row, **_: Any) -> None:
    match row:
        case Tie():
            check_limit(row, MAX_TIES, "A sailor has at most {} ties.", Q(sailor=row.sailor_id))
        case Sailor():
            check_limit(row, MAX_IN_PLAY, "The ship has berths for {}.", Q(fate=""))
            check_limit(row, MAX_CHARACTERS, "A voyage holds at most {} sailors, past and present.")
