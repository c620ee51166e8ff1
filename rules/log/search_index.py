"""The log's search index, and normalising text for searches and for comparing names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from django.db.models import QuerySet

from rules.db.prepared_writes import insert
from rules.log.cards import CardState
from rules.models import Card, CardSearchEntry, Table

# Letters that Unicode does not split into a base letter and an accent.
_TO_ASCII = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})  # noqa: RUF001


def normalize_for_search(text: str) -> str:
    """Drop case, accents and punctuation, in Python since the two databases differ on all three."""
    return " ".join(re.findall(r"[^\W_]+", fold_case_and_accents(text)))


def fold_case_and_accents(text: str) -> str:
    """Keeps punctuation and line breaks."""
    bare = unicodedata.normalize("NFKD", text.casefold())
    if not bare.isascii():
        bare = bare.translate({ord(each): "" for each in set(bare) if unicodedata.combining(each)})
    bare = bare.casefold()
    for letter, plain in _TO_ASCII.items():
        bare = bare.replace(chr(letter), plain)
    return bare


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """A key that is equal for two spellings of one name. Use it for identity, not for searching.

    Case, spacing, punctuation and a leading "the" do not count. Accents, vowel signs, digits and
    symbols do. A name of punctuation alone is taken as it is.
    """
    return exact_words(name).removeprefix("the ") or " ".join(name.split())


@lru_cache(maxsize=8192)
def unaccented_key(name: str) -> str:
    """Like `name_key`, but it also ignores accents, which a hurried writer may leave out."""
    return unaccented_words(exact_words(name)).removeprefix("the ") or name_key(name)


def exact_words(text: str) -> str:
    normal = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", text).casefold())
    return " ".join("".join(map(_key_character, normal)).split())


def unaccented_words(words: str) -> str:
    """Drop accents and symbols, but keep the vowel signs of scripts such as Devanagari."""
    bare = (
        " " if unicodedata.category(each).startswith("S") else each
        for each in unicodedata.normalize("NFKD", words)
        if not unicodedata.combining(each)
    )
    return " ".join("".join(bare).translate(_TO_ASCII).split())


def _key_character(character: str) -> str:
    category = unicodedata.category(character)
    # Joiners, direction marks and variation selectors cannot be seen.
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    return " " if category.startswith("P") else character


def matches(text: str, query: str) -> bool:
    # Query words hold no punctuation, so the text's need not be removed.
    bare = fold_case_and_accents(text)
    return all(word in bare for word in _query_words(query))


@lru_cache(maxsize=64)
def _query_words(query: str) -> frozenset[str]:
    return frozenset(normalize_for_search(query).split())


def search_log(table: Table, query: str = "") -> QuerySet[CardSearchEntry]:
    """The index rows that contain every word of the query, newest first."""
    rows = CardSearchEntry.objects.filter(table=table, stands=True).order_by("-position")
    for word in normalize_for_search(query).split():
        rows = rows.filter(folded__contains=word)
    return rows


def load_cards(rows: QuerySet[CardSearchEntry], limit: int) -> list[Card]:
    pks = list(rows.values_list("pk", flat=True)[:limit])
    return list(Card.objects.filter(pk__in=pks).order_by("-position"))


def index_cards(cards: Iterable[Card]) -> None:
    for card in cards:
        insert(_index_row(card))


def _index_row(card: Card) -> CardSearchEntry:
    row = CardSearchEntry(
        card=card,
        table_id=card.table_id,
        position=card.position,
        session=card.session,
        kind=card.kind,
        kept=card.kept,
        stands=not (card.removed or card.sealed),
    )
    if row.stands:
        state = CardState.of(card).for_players()
        row.result, row.involves = state.result, " ".join((card.subject, *state.involves))
        row.folded = f" {normalize_for_search(f'{state.search_text} {card.words}')} "
    return row
