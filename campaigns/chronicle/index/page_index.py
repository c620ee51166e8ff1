"""Writing the Chronicle's index of names, links and words, and finding pages by name in it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns.chronicle.index import trigram_index
from campaigns.chronicle.labels.display import labels_of
from campaigns.chronicle.markdown.link_syntax import links_in, with_links_as_words
from campaigns.chronicle.markdown.old_comments import seal_old_comments
from campaigns.chronicle.summaries import excerpt
from campaigns.models import Page, PageLink, PageName, PageSearchEntry, PageWords, SealedHalf
from rules.db.transactions import write_transaction
from rules.log.search_index import exact_words, normalize_for_search, unaccented_words

# PostgreSQL limits the size of an index entry, and an imported former title may be any length.
KEY_LENGTH = 100
# The databases limit the parameters of one query.
KEYS_PER_QUERY = 500
PAGES_PER_BATCH = 8
COPIED_FIELDS = (
    *("table_id", "removed", "private", "hidden", "author_id", "confidants"),
    *("kind", "title", "folder", "folder_shown", "tags", "aliases"),
)


@lru_cache(maxsize=8192)
def lookup_key(name: str) -> str:
    """A loose key, equal for any two names whose `name_key` or `unaccented_key` is equal.

    It finds the candidates for a name, which the caller then compares by the stricter keys.
    """
    words = unaccented_words(exact_words(name)).split()
    return " ".join(word for word in words if word != "the")[:KEY_LENGTH]


def pages_named(table: int, names: Iterable[str]) -> list[Page]:
    """Every page that may have or have had one of these names, oldest first, without its text.

    Deleted and secret pages are among them.
    """
    keys = sorted(set(map(lookup_key, names)))
    found: dict[int, Page] = {}
    for start in range(0, len(keys), KEYS_PER_QUERY):
        rows = PageName.objects.filter(table=table, key__in=keys[start : start + KEYS_PER_QUERY])
        found |= {row.page_id: row.page for row in rows.select_related("page").defer("page__text")}
    return [found[pk] for pk in sorted(found)]


@receiver(post_save, sender=Page)
@receiver(post_save, sender=SealedHalf)
def index_saved_page(
    instance: Page | SealedHalf, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if update_fields != frozenset({"revision"}):
        pk = instance.page_id if isinstance(instance, SealedHalf) else instance.pk
        index_pages(Page.objects.filter(pk=pk))


def after_migrating(**signal: Any) -> None:
    """Complete the index, but only once the live models match the database."""
    # `flush` sends the signal too, with no plan.
    if "plan" in signal:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            complete_index()
            seal_old_comments(Page.objects.all())


def complete_index() -> None:
    trigram_index.create_if_missing()
    index_in_batches(Page.objects.filter(entry__words=None))


def index_in_batches(pages: QuerySet[Any]) -> None:
    """Call it after `bulk_create` or `update`, which send no signal.

    Outside a transaction, other tables can write between the batches.
    """
    pks = list(pages.values_list("pk", flat=True))
    for start in range(0, len(pks), PAGES_PER_BATCH):
        with write_transaction():
            index_pages(pages.model.objects.filter(pk__in=pks[start : start + PAGES_PER_BATCH]))


def index_pages(stored: QuerySet[Any]) -> None:
    """Bring these pages' index rows up to date with what is stored."""
    pages = list(stored.annotate(sealed_text=F("sealed__text")))
    _upsert(PageSearchEntry, "page", [_entry_values(page) for page in pages])
    _upsert(PageWords, "entry", [_words_values(page) for page in pages])
    names = {
        (page.table_id, page.pk, lookup_key(name))
        for page in pages
        for name in (*_names(page), *page.aliases)
    }
    _replace_rows(PageName, pages, ("table_id", "page_id", "key"), names)
    links = {
        (page.table_id, page.pk, lookup_key(name), link.written)
        for page in pages
        for link in links_in(page.text)
        for name in link.names
    }
    _replace_rows(PageLink, pages, ("table_id", "page_id", "key", "name"), links)


def _entry_values(page: Any) -> dict[str, Any]:
    return {
        "page_id": page.pk,
        **{name: getattr(page, name) for name in COPIED_FIELDS},
        "title_length": len(page.title),
        "title_words": _distinct_words(page.title),
        "excerpt": excerpt(page.text),
    }


def _words_values(page: Any) -> dict[str, Any]:
    shown, every = (labels_of(page, secret=secret).words for secret in (False, True))
    unsealed = " ".join((*_names(page), shown, with_links_as_words(page.text)))
    return {
        "entry_id": page.pk,
        "table_id": page.table_id,
        "unsealed": _distinct_words(unsealed),
        "sealed": _distinct_words(f"{every} {page.sealed_text or ''}"),
    }


def _names(page: Any) -> list[str]:
    return [page.title, *page.former_titles, *page.named_at]


def _distinct_words(text: str) -> str:
    """A query's word holds no space or punctuation, so it can only match within one of these."""
    return " ".join(dict.fromkeys(normalize_for_search(text).split()))


def _upsert(model: Any, key: str, rows: list[dict[str, Any]]) -> None:
    others = [field.name for field in model._meta.concrete_fields if field.name != key]
    model.objects.bulk_create(
        [model(**values) for values in rows],
        update_conflicts=True,
        unique_fields=[key],
        update_fields=others,
    )


def _replace_rows(
    model: Any, pages: list[Any], fields: tuple[str, ...], wanted: set[tuple[Any, ...]]
) -> None:
    """Write only the difference, since most saves change no name and no link."""
    rows = model.objects.filter(page__in=[page.pk for page in pages]).values_list("pk", *fields)
    stored = {row[1:]: row[0] for row in rows}
    stale = [pk for values, pk in stored.items() if values not in wanted]
    for start in range(0, len(stale), KEYS_PER_QUERY):
        model.objects.filter(pk__in=stale[start : start + KEYS_PER_QUERY]).delete()
    missing = sorted(wanted - stored.keys())
    size = KEYS_PER_QUERY // len(fields)
    for start in range(0, len(missing), size):
        _insert_rows(model, fields, missing[start : start + size])


def _insert_rows(model: Any, fields: tuple[str, ...], rows: list[tuple[Any, ...]]) -> None:
    """With `bulk_create`, a page of 2,000 links would hold the write lock twice as long."""
    table, *columns = map(connection.ops.quote_name, (model._meta.db_table, *fields))
    one_row = f"({', '.join('%s' for _ in columns)})"
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES {', '.join(one_row for _ in rows)}"
    with connection.cursor() as cursor:
        cursor.execute(sql, [value for row in rows for value in row])
