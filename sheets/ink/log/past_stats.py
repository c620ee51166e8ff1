"""Rebuilds from the log the characters' stats at the time when a card was made.

A card stores them itself, except on old cards and for a character whom an amendment adds.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rules.engine.ink.character.tracks import TRACKS
from rules.engine.ink.combat.direct_harm import DirectHarm
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.roll import Roll
from rules.models import Card, Change, Row, Table
from sheets.ink.party import Party
from sheets.ink.table import switches_at

T = TypeVar("T", Roll, DirectHarm)

# Only these fields are rewound. Rows added since, and who plays whom, stay as they are now.
REWOUND_FIELDS = (*TRACKS, "bank", "states", "tally", "die", "stored_figures")


def party_at(table: Table, card: Card, foes: Iterable[str] = ()) -> Party:
    """Today's party, with the values from when the card was made. Never save it."""
    party = Party(table)
    party.prefetch_sheets()
    rows: list[Row] = [each for each in map(party.find, foes) if each]
    for scholar in party:
        rows += (scholar, *scholar.skills, *scholar.talents)
    by_uid = {row.uid: row for row in rows}
    for uid, field, before in _changes_since(card, by_uid, REWOUND_FIELDS):
        setattr(by_uid[uid], field, before)
    party.all_stats = {each.uid: each.stats for each in party}
    return party


def with_past_stats(table: Table, card: Card, source: T, people: Iterable[str]) -> T:
    """Add to `source.at_roll` the past stats of any of `people` whom it lacks."""
    if not source.at_roll:
        changes = _changes_since(card, [table.uid], ["house_rules"])
        switches = Switches(**changes[-1][2]) if changes else switches_at(table)
        source = replace(source, switches=switches)
    known = {each.key for each in source.at_roll}
    if not (unknown := [uid for uid in dict.fromkeys(people) if uid not in known]):
        return source
    then = party_at(table, card, unknown)
    found = tuple(each.stats for uid in unknown if (each := then.find(uid)))
    return replace(source, at_roll=source.at_roll + found)


def _changes_since(card: Card, uids: Iterable[str], fields: Iterable[str]) -> list[Any]:
    """Each is (row, field, before). Newest first, so a field’s last is the value it had then."""
    since = Change.objects.filter(entry__table=card.table_id, entry__revision__gte=card.position)
    changes = since.filter(kind=Change.Kind.SET, row__in=list(uids), field__in=list(fields))
    return list(changes.order_by("-pk").values_list("row", "field", "before"))
