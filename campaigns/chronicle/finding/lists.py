"""A list of pages by kind, folder or tag, narrowed by the other two."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from urllib.parse import urlencode
from zlib import crc32

from django.db.models import QuerySet

from campaigns.chronicle.finding.entries import (
    ListedPage,
    count_paths,
    is_within,
    listed_pages,
    paths_of,
    sort_key,
    with_parents,
)
from campaigns.chronicle.finding.paging import Pager
from campaigns.chronicle.forms import PRIVATE
from campaigns.chronicle.labels.actions import LabelKind
from campaigns.chronicle.summaries import PageSummary, page_summaries
from campaigns.games.chronicle_facts import Clue
from campaigns.models import Page, PageSearchEntry
from rules.models import Seat

ROWS_SHOWN = 30
# A filter offers the folders or tags with the most pages. Their own lists hold the rest.
MAX_FILTER_CHOICES = 200
BY_KIND, BY_FOLDER, BY_TAG = "kind", "folder", "tag"
LABEL_KINDS = {BY_FOLDER: LabelKind.FOLDER, BY_TAG: LabelKind.TAG}
KIND_TITLES: dict[str, str] = {
    Page.Kind.PERSON: "People",
    Page.Kind.BEAST: "Beasts",
    Page.Kind.PLACE: "Places",
    Page.Kind.CLUE: "Clues",
    Page.Kind.NOTE: "Notes",
    Page.Kind.HANDOUT: "Handouts",
    Page.Kind.RECAP: "Recaps",
    Page.Kind.PREMISE: "The premise",
    Page.Kind.RULINGS: "House rules",
    PRIVATE: "Private notes",
}


@dataclass(frozen=True)
class Selection:
    """`by` names the field that the list is of. The other two are its filters."""

    by: str
    kind: str = ""
    folder: str = ""
    tag: str = ""

    @property
    def subject(self) -> str:
        return str(getattr(self, self.by))

    @property
    def is_filtered(self) -> bool:
        return self != Selection(self.by).at(self.subject)

    @property
    def key(self) -> str:
        """For the panel's id, so that each folder or tag is a step in the browser's history."""
        return self.kind if self.by == BY_KIND else f"{self.by}-{crc32(self.subject.encode()):x}"

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in asdict(self).items() if value})

    def at(self, subject: str) -> "Selection":
        return replace(self, **{self.by: subject})

    def holds(self, page: ListedPage) -> bool:
        return (
            self.kind in ("", PRIVATE, page.kind)
            and (not self.folder or is_within(page.labels.folder, self.folder))
            and (not self.tag or any(is_within(tag, self.tag) for tag in page.labels.tags))
        )


@dataclass(frozen=True)
class LabelLink:
    """A folder or a tag, which leads to its list."""

    name: str
    selection: Selection
    count: int = 0


@dataclass(frozen=True)
class Filter:
    field: str
    chosen: str
    # Each one's value, words and number of pages.
    choices: list[tuple[str, str, int]]


@dataclass(frozen=True)
class LabelUse:
    """How many pages have a folder or tag itself, or one nested in it, and show it or not."""

    shown: int
    unshown: int
    nested_shown: int
    nested_unshown: int


@dataclass(frozen=True)
class Listing:
    selection: Selection
    pager: Pager
    # The folders or tags that this one is in, from the top, and those that are directly in it.
    parents: list[LabelLink]
    children: Sequence[LabelLink]
    pages: list[PageSummary]
    clues: Sequence[Clue]
    filters: list[Filter]
    use: LabelUse | None


def listing_of(
    seat: Seat,
    entries: QuerySet[PageSearchEntry],
    selection: Selection,
    *,
    peek: bool,
    skip: int | None,
    clues: Sequence[Clue] = (),
    lists_unlabelled: bool = False,
) -> Listing:
    """With `lists_unlabelled`, the list of all folders also has the pages that are in none."""
    everything = listed_pages(seat, entries, peek=peek)
    kind, path = LABEL_KINDS.get(selection.by), selection.subject
    if kind and not (path or lists_unlabelled):
        everything = [page for page in everything if paths_of(page.labels, kind)]
    pages = [page for page in everything if selection.holds(page)]
    children = []
    # A filter looks through the nested folders too, so its list is flat.
    if kind and not selection.is_filtered:
        children = _children(pages, selection, kind)
        if kind == LabelKind.FOLDER or not path:
            own = (path,) if path else ()
            pages = [page for page in pages if paths_of(page.labels, kind) == own]
    pages.sort(key=lambda page: (sort_key(page.title), page.pk))
    pager = Pager.at(len(children) + len(pages) + len(clues), ROWS_SHOWN, skip)
    parents = ["", *with_parents(path)][:-1] if kind else []
    return Listing(
        selection,
        pager,
        [LabelLink(last_part(each), selection.at(each)) for each in parents],
        pager.cut(children),
        page_summaries([page.pk for page in pager.cut(pages, after=len(children))]),
        pager.cut(clues, after=len(children) + len(pages)),
        _filters(everything, selection),
        _use(everything, kind, path) if kind and path else None,
    )


def last_part(path: str) -> str:
    return path.rpartition("/")[2]


def _children(pages: list[ListedPage], selection: Selection, kind: LabelKind) -> list[LabelLink]:
    counts = count_paths((page.labels for page in pages), kind)
    paths = [path for path in counts if path.rpartition("/")[0] == selection.subject]
    paths.sort(key=sort_key)
    return [LabelLink(last_part(path), selection.at(path), counts[path]) for path in paths]


def _filters(pages: list[ListedPage], selection: Selection) -> list[Filter]:
    filters = []
    for field in (BY_KIND, BY_FOLDER, BY_TAG):
        if field == selection.by:
            continue
        chosen, wider = getattr(selection, field), replace(selection, **{field: ""})
        held = [page for page in pages if wider.holds(page)]
        if field == BY_KIND:
            counts = Counter(page.kind for page in held)
        else:
            counts = count_paths((page.labels for page in held), LABEL_KINDS[field])
        if chosen or len(counts) > (1 if field == BY_KIND else 0):
            filters.append(Filter(field, chosen, _choices(field, counts, chosen)))
    return filters


def _choices(field: str, counts: Counter[str], chosen: str) -> list[tuple[str, str, int]]:
    most_used = sorted(counts, key=lambda value: (-counts[value], value))[:MAX_FILTER_CHOICES]
    values = {*most_used, chosen} - {""}
    choices = [(v, KIND_TITLES[v] if field == BY_KIND else v, counts[v]) for v in values]
    return sorted(choices, key=lambda choice: sort_key(choice[1]))


def _use(pages: list[ListedPage], kind: LabelKind, path: str) -> LabelUse:
    counts: Counter[tuple[bool, bool]] = Counter()
    for page in pages:
        within = (each for each in paths_of(page.labels, kind) if is_within(each, path))
        counts.update({(each != path, each in paths_of(page.shown, kind)) for each in within})
    return LabelUse(
        shown=counts[False, True],
        unshown=counts[False, False],
        nested_shown=counts[True, True],
        nested_unshown=counts[True, False],
    )
