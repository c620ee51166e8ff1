"""The automatic part of a person's page: meetings, bonds, clues and mentions in the log."""

from dataclasses import dataclass

from django.db.models import TextChoices

from campaigns.chronicle.people.mentions import MentionFinder
from campaigns.games.chronicle_facts import Bond, Clue
from campaigns.games.interface import game_of
from campaigns.models import Page
from campaigns.story.clocks.cards import ClockCard
from campaigns.story.posts.cards import Post
from rules.log.cards import CardView
from rules.log.history import card_views
from rules.models import Card, Seat

MENTIONS_SHOWN = 3


class Appearance(TextChoices):
    MET = "met", "met"
    SPOKEN_OF = "spoken of", "spoken of"
    ABSENT = "", "absent"


@dataclass(frozen=True)
class Meeting:
    scene: str
    session: int


@dataclass(frozen=True)
class PersonSummary:
    first: Meeting | None
    last: Meeting | None
    sessions: tuple[tuple[int, Appearance], ...]
    figures: str
    bonds: tuple[Bond, ...]
    clues: tuple[Clue, ...]
    mentions: tuple[tuple[int, CardView], ...]
    mention_count: int


def person_summary(seat: Seat, page: Page) -> PersonSummary:
    """Someone is met when the log names them in play, and spoken of when a post or clue does."""
    table, mentions = seat.table, MentionFinder(page)
    found = mentions.in_log(table)
    game, uid = game_of(table), page.person.uid if page.person else ""
    hearsay = (Post.kind, ClockCard.kind, *game.hearsay_kinds)
    met = [(pk, session) for pk, session, kind in found if kind not in hearsay]
    appearances = {session: Appearance.SPOKEN_OF for _, session, _ in found}
    appearances |= {session: Appearance.MET for _, session in met}
    cards = Card.objects.in_bulk([pk for pk, *_ in (*found[:MENTIONS_SHOWN], *met[:1], *met[-1:])])
    meetings = [Meeting(cards[pk].scene_name, session) for pk, session in met[:1] + met[-1:]]
    shown = [cards[pk] for pk, *_ in found[:MENTIONS_SHOWN]]

    return PersonSummary(
        meetings[-1] if meetings else None,
        meetings[0] if meetings else None,
        tuple((n, appearances.get(n, Appearance.ABSENT)) for n in range(1, table.session + 1)),
        game.stat_line(seat, page.person) if page.person else "",
        tuple(each for each in game.bonds(table) if uid in (each.one.key, each.other.key)),
        tuple(c for c in game.clues(table) if mentions.in_text(c.text, c.revision)),
        tuple(zip((card.session for card in shown), card_views(seat, shown), strict=True)),
        len(found),
    )
