"""Finding a Person: anyone in the story who is not a player’s character."""

from rules.log.search_index import name_key
from rules.models import Table
from sheets.models.people import Person


def find_person(table: Table, name: str) -> Person | None:
    """Find a Person by uid or by current name."""
    people, wanted = Person.objects.filter(table=table, removed=False), name_key(name)
    matches = (each for each in people if name == each.uid or name_key(each.name) == wanted)
    return next(matches, None)
