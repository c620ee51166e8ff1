"""Finding mentions of a person, without confusing people who share or have swapped a name."""

from functools import reduce
from operator import or_

from django.db.models import Q

from campaigns.chronicle.index.page_index import pages_named
from campaigns.models import Page
from rules.log import search_index
from rules.log.cards import CardState
from rules.log.search_index import (
    exact_words,
    name_key,
    normalize_for_search,
    unaccented_key,
    unaccented_words,
)
from rules.models import Card, Table

# If the index cannot tell two names apart, each card must be read, so read only the newest.
MAX_CARDS_READ = 1000
# Each name is one more scan of the log.
MAX_NAMES_SEARCHED = 10


class MentionFinder:
    def __init__(self, page: Page) -> None:
        oldest_first = sorted(page.names.items(), key=lambda name: max(name[1]))
        self._own = dict(oldest_first[-MAX_NAMES_SEARCHED:])
        others = [
            each
            for each in pages_named(page.table_id, self._own)
            if each.kind in Page.BEINGS and each.is_public and not each.removed
        ]
        keys = set(map(unaccented_key, self._own))
        # A page with this same title is about this same person, so it is not a namesake.
        self._namesakes = [
            (name_key(name), revisions)
            for other in others
            if name_key(other.title) != name_key(page.title)
            for name, revisions in other.names.items()
            if unaccented_key(name) in keys
        ]
        self._lookalikes = {key for key, _ in self._namesakes} - set(map(name_key, self._own))

    def in_text(self, text: str, revision: int) -> bool:
        words = f" {exact_words(text)} "
        for key in self._lookalikes:
            # Twice, because adjacent matches share the space between them.
            words = words.replace(f" {key} ", " ").replace(f" {key} ", " ")
        words = f" {unaccented_words(words)} "
        return any(f" {unaccented_key(name)} " in words for name in self._names_at(revision))

    def in_log(self, table: Table) -> list[tuple[int, int, str]]:
        """The id, session and kind of each card that names them, newest first."""
        names = {normalize_for_search(name).removeprefix("the ") or name for name in self._own}
        anywhere = reduce(or_, (Q(folded__contains=f" {name} ") for name in names))
        lines = search_index.search_log(table).filter(anywhere)
        if not self._namesakes and all(name.isascii() for name in self._own):
            return list(lines.values_list("pk", "session", "kind"))
        return [
            (card.pk, card.session, card.kind)
            for card in search_index.load_cards(lines, MAX_CARDS_READ)
            if self.in_text(_public_words(card), card.position)
        ]

    def _names_at(self, revision: int) -> list[str]:
        """The names that meant this person at a revision. A name means whoever took it last."""
        names = []
        for name, own in self._own.items():
            theirs = [at for key, ats in self._namesakes if key == name_key(name) for at in ats]
            taken = own + theirs
            if max((at for at in taken if at <= revision), default=min(taken)) in own:
                names.append(name)
        return names


def _public_words(card: Card) -> str:
    return f"{CardState.of(card).for_players().search_text} {card.words}"
