"""What a person's page gathers by itself."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Meeting:
    scene: str
    session: int


@dataclass(frozen=True)
class Gathered:
    first: Meeting | None
    last: Meeting | None
    # For each session: "met", "spoken of" or nothing.
    sessions: tuple[tuple[int, str], ...]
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
    how = {session: "spoken of" for _, session, _ in found} | {session: "met" for _, session in met}
    cards = Card.objects.in_bulk([pk for pk, *_ in (*found[:MENTIONS_SHOWN], *met[:1], *met[-1:])])
    last, first = (
        [Meeting(cards[pk].scene_name, n) for pk, n in end] for end in (met[:1], met[-1:])
    )
    shown = [cards[pk] for pk, *_ in found[:MENTIONS_SHOWN]]

    foe = Foe.objects.filter(person=page.person, removed=False).last() if page.person else None
    standing = foe and foe_for(seat, foe).standing
    game, uid = game_of(table), page.person.uid if page.person else ""
    return Gathered(
        next(iter(first), None),
        next(iter(last), None),
        tuple((n, how.get(n, "")) for n in range(1, table.session + 1)),
        standing.figures.in_brief if standing and standing.figures else "",
        tuple(each for each in game.bonds(table) if uid in (each.one.key, each.other.key)),
        tuple(c for c in game.clues(table) if mentions.in_text(c.text, c.revision)),
        tuple(zip((card.session for card in shown), views_of(seat, shown), strict=True)),
        len(found),
    )
