"""The characters of the book: those in play, and the memorials of the rest."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Max, Q

from campaigns.games.chronicle_facts import Bond
from campaigns.games.interface import Profile, game_of
from campaigns.story.faces.display import Face, character_face
from campaigns.story.posts.cards import Post
from rules.log.search_index import search_log
from rules.models import Card, Change, Seat, Table

LAST_WORDS_LENGTH = 300


@dataclass(frozen=True)
class Departure:
    # The primary key of the card that announced it.
    card: int
    session: int
    scene: str


@dataclass(frozen=True)
class Character:
    face: Face
    player: str
    profile: Profile
    bonds: tuple[Bond, ...]
    departure: Departure | None
    last_words: str


def characters_of(seat: Seat) -> list[Character]:
    table, game = seat.table, game_of(seat.table)
    found = list(game.characters([table.pk]))
    uids, gone = {each.uid for each in found}, [each.uid for each in found if each.fate]
    players = dict(table.members().values_list("pk", "name"))
    departures, last_words = _departures(table, gone), _last_words(table, gone)
    bonds = defaultdict(list)
    for bond in game.bonds(table):
        bonds[bond.one.key if bond.one.key in uids else bond.other.key].append(bond)
    return [
        Character(
            character_face(table, False, each),
            players.get(each.player_id, ""),
            game.profile(seat, each),
            tuple(bonds[each.uid]),
            departures.get(each.uid),
            last_words.get(each.uid, ""),
        )
        for each in found
    ]


def _departures(table: Table, uids: list[str]) -> dict[str, Departure]:
    changes = Change.objects.filter(row__in=uids, field="fate", entry__table=table)
    standing = changes.filter(entry__undone_by=None, entry__undoes=None, entry__card__sealed=False)
    columns = ("row", "entry__card", "entry__card__session", "entry__card__scene_name")
    rows = standing.order_by("entry__revision").values_list(*columns)
    return {uid: Departure(card, session, scene) for uid, card, session, scene in rows}


def _last_words(table: Table, uids: list[str]) -> dict[str, str]:
    """Each one's last open post in their own voice, if it is short enough to quote."""
    latest = {
        f"of_{n}": Max("position", filter=Q(involves__contains=uid)) for n, uid in enumerate(uids)
    }
    positions = search_log(table).filter(kind=Post.kind).aggregate(**latest) if uids else {}
    cards = Card.objects.filter(table=table, position__in=positions.values(), kind=Post.kind)
    return {
        post.spoken_as.key: post.text
        for post in map(Post.of, cards.filter(sealed=False, removed=False))
        if post.spoken_as and len(post.text) <= LAST_WORDS_LENGTH
    }
