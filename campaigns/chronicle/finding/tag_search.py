"""Finding pages by the #tags in a query."""

import re

from campaigns.chronicle.finding.entries import (
    count_paths,
    entries_for,
    listed_pages,
    sort_key,
    with_parents,
)
from campaigns.chronicle.finding.lists import BY_TAG, LabelLink, Selection
from campaigns.chronicle.labels.actions import LabelKind, tidy_label
from rules.log.search_index import fold_case_and_accents
from rules.models import Seat

# A number alone is no tag, as in "Room #3".
_TAG = re.compile(r"(?<!\S)#+(?!\d*(?:\s|$))([^\s#]\S*)")


def split_tags(query: str) -> tuple[list[str], str]:
    """Its tags, and the rest of it."""
    tags = dict.fromkeys(tidy_label(LabelKind.TAG, each) for each in _TAG.findall(query))
    return list(filter(None, tags)), _TAG.sub("", query)


def tagged_pages(seat: Seat, typed: list[str], *, peek: bool) -> tuple[list[LabelLink], list[int]]:
    """The tags that are meant, and the pages that have one for each that was typed.

    A typed tag that is not a whole one means all that begin with it, since it may be unfinished.
    """
    tagged = entries_for(seat, peek=peek).filter(private=False).exclude(tags={})
    pages = listed_pages(seat, tagged, peek=peek)
    counts = count_paths((page.labels for page in pages), LabelKind.TAG)
    folded = {tag: fold_case_and_accents(tag) for tag in counts}
    tags_of = {p.pk: {each for tag in p.labels.tags for each in with_parents(tag)} for p in pages}
    found: set[str] = set()
    for start in map(fold_case_and_accents, typed):
        meant = {tag for tag in counts if folded[tag] == start}
        meant = meant or {tag for tag in counts if folded[tag].startswith(start)}
        pages = [page for page in pages if meant & tags_of[page.pk]]
        found |= meant
    pages.sort(key=lambda page: (sort_key(page.title), page.pk))
    tags = sorted(found, key=sort_key)
    links = [LabelLink(tag, Selection(BY_TAG, tag=tag), counts[tag]) for tag in tags]
    return links, [page.pk for page in pages]
