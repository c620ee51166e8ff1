"""Finding a Person: anyone in the story who is not a player’s character."""

from rules.log.search_index import name_key
from rules.models import Table
from sheets.models.people import Person


def find_person(table: Table, name: str) -> Person | None:
    """Find a Person by uid or by current name."""
    people, wanted = Person.objects.filter(table=table, removed=False), name_key(name)
    for pk, uid, known_as in people.values_list("pk", "uid", "name"):
        if name == uid or name_key(known_as) == wanted:
            person: Person = Person.objects.get(pk=pk)
            return person
    return None
