"""The log's index, for searching and filtering it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from django.db.models import QuerySet

from rules.cards import CardState
from rules.models import Card, IndexLine, Table

# These have no accent to take off.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})  # noqa: RUF001
_FIELDS = ("position", "session", "kind", "result", "kept", "stands", "involves", "folded")


def fold(text: str) -> str:
    """Words with no case, accents or punctuation. The two databases differ on all three."""
    return " ".join(re.findall(r"[^\W_]+", fold_letters(text)))


def fold_letters(text: str) -> str:
    """`fold`, with punctuation and lines left as they are. A search runs it over every page."""
    bare = unicodedata.normalize("NFKD", text.casefold())
    if not bare.isascii():
        bare = bare.translate({ord(each): "" for each in set(bare) if unicodedata.combining(each)})
    bare = bare.casefold()
    for letter, plain in _PLAIN.items():
        bare = bare.replace(chr(letter), plain)
    return bare


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Equal for two spellings of one name. Use it for identity, and `fold` only for searching.

    Case, spacing, punctuation and a leading "the" do not count. Accents, vowel signs, digits and
    symbols do. A name of punctuation alone is taken as it is.
    """
    return exact_words(name).removeprefix("the ") or " ".join(name.split())


@lru_cache(maxsize=8192)
def unaccented_key(name: str) -> str:
    """Equal for a name with and without its accents, for finding what a hurried writer meant."""
    return unaccented_words(exact_words(name)).removeprefix("the ") or name_key(name)


def exact_words(text: str) -> str:
    normal = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", text).casefold())
    return " ".join("".join(map(_in_key, normal)).split())


def unaccented_words(words: str) -> str:
    """Unlike `fold`, it keeps the vowel signs that scripts such as Devanagari spell with."""
    bare = (
        " " if unicodedata.category(each).startswith("S") else each
        for each in unicodedata.normalize("NFKD", words)
        if not unicodedata.combining(each)
    )
    return " ".join("".join(bare).translate(_PLAIN).split())


def _in_key(character: str) -> str:
    category = unicodedata.category(character)
    # Joiners, direction marks and variation selectors cannot be seen.
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    return " " if category.startswith("P") else character


def matches(text: str, query: str) -> bool:
    # A word of the query holds no punctuation, so the text's can stay.
    bare = fold_letters(text)
    return all(word in bare for word in _words_of(query))


@lru_cache(maxsize=64)
def _words_of(query: str) -> frozenset[str]:
    return frozenset(fold(query).split())


def lines_at(table: Table, query: str = "") -> QuerySet[IndexLine]:
    """Newest first, and only those that hold every word of the query."""
    lines = IndexLine.objects.filter(table=table, stands=True).order_by("-position")
    for word in fold(query).split():
        lines = lines.filter(folded__contains=word)
    return lines


def cards_of(lines: QuerySet[IndexLine], most: int) -> list[Card]:
    pks = list(lines.values_list("pk", flat=True)[:most])
    return list(Card.objects.filter(pk__in=pks).order_by("-position"))


def write(cards: Iterable[Card]) -> None:
    lines = [_line(card) for card in cards]
    IndexLine.objects.bulk_create(
        lines, update_conflicts=True, update_fields=_FIELDS, unique_fields=["card"]
    )


def _line(card: Card) -> IndexLine:
    line = IndexLine(
        card=card,
        table_id=card.table_id,
        position=card.position,
        session=card.session,
        kind=card.kind,
        kept=card.kept,
        stands=not (card.removed or card.sealed),
    )
    if line.stands:
        state = CardState.of(card).for_players()
        line.result, line.involves = state.result, " ".join((card.subject, *state.involves))
        line.folded = f" {fold(f'{state.in_full} {card.words}')} "
    return line
