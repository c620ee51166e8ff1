"""The automatic part of a person's page: meetings, bonds, clues and mentions in the log."""

from dataclasses import dataclass

from django.db.models import TextChoices

from campaigns.cards import Guessed, Told
from campaigns.chronicle.facts import Bond, Clue
from campaigns.chronicle.mentions import Mentions
from campaigns.games import game_of
from campaigns.models import Page
from rules.cards import CardView, Remark
from rules.log import views_of
from rules.models import Card, Seat
from sheets.fight import foe_for
from sheets.models import Foe

MENTIONS_SHOWN = 3
HEARSAY = (Remark.kind, Guessed.kind, Told.kind)


class Appearance(TextChoices):
    MET = "met", "met"
    SPOKEN_OF = "spoken of", "spoken of"
    ABSENT = "", "absent"


@dataclass(frozen=True)
class Meeting:
    scene: str
    session: int


@dataclass(frozen=True)
class Gathered:
    first: Meeting | None
    last: Meeting | None
    sessions: tuple[tuple[int, Appearance], ...]
    figures: str
    bonds: tuple[Bond, ...]
    clues: tuple[Clue, ...]
    mentions: tuple[tuple[int, CardView], ...]
    mention_count: int


def gather(seat: Seat, page: Page) -> Gathered:
    """Someone is met when the log names them in play, and spoken of when a remark or clue does."""
    table, mentions = seat.table, Mentions(page)
    found = mentions.in_log(table)
    met = [(pk, session) for pk, session, kind in found if kind not in HEARSAY]
    appearances = {session: Appearance.SPOKEN_OF for _, session, _ in found}
    appearances |= {session: Appearance.MET for _, session in met}
    cards = Card.objects.in_bulk([pk for pk, *_ in (*found[:MENTIONS_SHOWN], *met[:1], *met[-1:])])
    meetings = [Meeting(cards[pk].scene_name, session) for pk, session in met[:1] + met[-1:]]
    shown = [cards[pk] for pk, *_ in found[:MENTIONS_SHOWN]]

    foe = Foe.objects.filter(person=page.person, removed=False).last() if page.person else None
    standing = foe_for(seat, foe).standing if foe else None
    game, uid = game_of(table), page.person.uid if page.person else ""
    return Gathered(
        meetings[-1] if meetings else None,
        meetings[0] if meetings else None,
        tuple((n, appearances.get(n, Appearance.ABSENT)) for n in range(1, table.session + 1)),
        standing.figures.stat_line if standing and standing.figures else "",
        tuple(each for each in game.bonds(table) if uid in (each.one.key, each.other.key)),
        tuple(c for c in game.clues(table) if mentions.in_text(c.text, c.revision)),
        tuple(zip((card.session for card in shown), views_of(seat, shown), strict=True)),
        len(found),
    )
