"""Drawing an idea from a Table's pack."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import TextChoices

from campaigns.models import Page, UsedIdea
from rules import packs
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.log.search_index import name_key
from rules.models import Table
from rules.packs.schema import PackEntry
from sheets.models.people import Person

E = TypeVar("E", bound=PackEntry)

# By the face of a d6.
ANSWERS = (
    "No, and it is worse than that.",
    "No.",
    "No, but there is a way.",
    "Yes, but at a price.",
    "Yes.",
    "Yes, and more besides.",
)


class IdeaKind(TextChoices):
    SOMEONE = "someone", "Someone"
    PLACE = "place", "A place"
    RUMOUR = "rumour", "A rumour"
    COMPLICATION = "complication", "A complication"
    ANSWER = "answer", "Yes or no"


@dataclass(frozen=True)
class Idea:
    kind: IdeaKind
    # What the table will be told.
    text: str
    name: str = ""
    want: str = ""
    secret: str = ""


def checksum(line: str) -> int:
    return zlib.crc32(line.encode()) >> 1


def draw_idea(table: Table, kind: IdeaKind, dice: Dice) -> Idea:
    """A line that has come into play is drawn again only once all of its table has."""
    if kind is IdeaKind.ANSWER:
        return Idea(kind, ANSWERS[dice.roll(len(ANSWERS), "Yes or no") - 1])
    tables = packs.improv_tables(packs.whole_pack_of(table))
    standing = {"table": table, "removed": False}
    used = set(UsedIdea.objects.filter(**standing).values_list("checksum", flat=True))

    def draw(entries: Sequence[E], what: str) -> E:
        offered = [each for each in entries if not each.hidden]
        if not offered:
            raise Refusal(f"The table of {what} has nothing left. Add to it under Content.")
        fresh = [each for each in offered if checksum(each.name) not in used] or offered
        return fresh[dice.roll(len(fresh), what) - 1]

    def unnamed(entries: Sequence[E]) -> list[E]:
        titles = Page.objects.filter(**standing, private=False).values_list("title", flat=True)
        # Someone whose page is deleted still has their name.
        names = Person.objects.filter(**standing).values_list("name", flat=True)
        taken = set(map(name_key, (*titles, *names)))
        return [each for each in entries if name_key(each.name) not in taken]

    if kind is IdeaKind.SOMEONE:
        return Idea(
            kind,
            draw(tables.strangers, "strangers").name,
            draw(unnamed(tables.names), "names").name,
            draw(tables.wants, "wants").name,
            draw(tables.secrets, "secrets").name,
        )
    if kind is IdeaKind.PLACE:
        place = draw(unnamed(tables.places), "places")
        return Idea(kind, place.text, place.name)
    lines = tables.rumours if kind is IdeaKind.RUMOUR else tables.complications
    return Idea(kind, draw(lines, f"{kind}s").name)
