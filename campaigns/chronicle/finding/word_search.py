"""Finding the pages that hold a query's words, through a trigram index if the database has one.

PostgreSQL uses its index for LIKE by itself. SQLite's is an FTS5 table, which must be asked.
"""

from django.db.models import Case, Q, QuerySet, When
from django.db.models.expressions import RawSQL

from campaigns.chronicle.index import trigram_index
from campaigns.chronicle.permissions import visible_to
from campaigns.models import PageSearchEntry
from rules.log.search_index import normalize_for_search
from rules.models import Seat

TRIGRAM_LENGTH = 3


def matching_page_ids(seat: Seat, query: str, *, peek: bool) -> list[int]:
    """Those with every word in their title come first, and then those with shorter titles."""
    words = sorted(set(normalize_for_search(query).split()))
    entries = _entries_with(seat.table_id, words, sealed=peek and seat.is_dean)
    in_title = Q(*(Q(title_words__contains=word) for word in words))
    order = (Case(When(in_title, then=0), default=1), "title_length", "pk")
    visible = entries.filter(visible_to(seat, peek=peek), removed=False)
    return list(visible.order_by(*order).values_list("pk", flat=True))


def _entries_with(table: int, words: list[str], *, sealed: bool) -> QuerySet[PageSearchEntry]:
    entries = PageSearchEntry.objects.filter(table=table)
    indexed = [word for word in words if len(word) >= TRIGRAM_LENGTH]
    if indexed and trigram_index.has_fts_table():
        entries = entries.filter(pk__in=_fts_matches(table, indexed, sealed=sealed))
        words = [word for word in words if word not in indexed]
    for word in words:
        holds_word = Q(words__unsealed__contains=word)
        if sealed:
            holds_word |= Q(words__sealed__contains=word)
        entries = entries.filter(holds_word)
    return entries


def _fts_matches(table: int, words: list[str], *, sealed: bool) -> RawSQL:
    # The words are letters and digits alone, so nothing in them needs escaping.
    match = " AND ".join(f'"{word}"' if sealed else f'unsealed:"{word}"' for word in words)
    first = table * trigram_index.ROW_IDS_PER_TABLE
    return RawSQL(
        f"SELECT rowid - %s FROM {trigram_index.NAME}(%s) WHERE rowid BETWEEN %s AND %s",
        (first, match, first, first + trigram_index.ROW_IDS_PER_TABLE - 1),
    )
