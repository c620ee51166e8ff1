"""Finding a Person: anyone in the story who is not a player’s character."""

from collections.abc import Callable
from typing import NamedTuple

from rules.log.recording import Recording
from rules.log.search_index import name_key
from rules.models import Seat, Table
from sheets.models.people import Person


class PersonPage(NamedTuple):
    uid: str
    title: str
    hidden: bool


class Hooks:
    """Only `campaigns` knows the Chronicle, so it fills these in as it starts."""

    # The pages of people that a Dean sees, or with True that they would see on Peek.
    person_pages: Callable[[Seat, bool], list[PersonPage]]
    # The uids of the pages on the person of this name, with those that were merged into them.
    pages_of: Callable[[Seat, str], list[str]]
    # Reveals the name and face of the hidden person of this name, if there is one.
    introduce: Callable[[Recording, str], Person | None]


hooks = Hooks()


def meet_person(action: Recording, name: str, *, is_beast: bool = False) -> Person:
    """The Person whom the table now meets: one that it knows, one in the prep, or a new one."""
    known = find_person(action.table, name) or hooks.introduce(action, name)
    return known or action.create(Person(name=name, is_beast=is_beast))


def find_person(table: Table, name: str) -> Person | None:
    """Find a Person by uid or by current name."""
    people, wanted = Person.objects.filter(table=table, removed=False), name_key(name)
    for pk, uid, known_as in people.values_list("pk", "uid", "name"):
        if name == uid or name_key(known_as) == wanted:
            person: Person = Person.objects.get(pk=pk)
            return person
    return None
