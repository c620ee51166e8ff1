"""An open live page: which one it is, how far it has got, and who is looking at it."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from campaigns.live.snapshot import TableSnapshot
from rules.models import Row, Seat, Table
from rules.templatetags.fragments import fragment


@dataclass(frozen=True)
class LivePage:
    # "play" for a player, "table" for the Dean or "screen" for the TV.
    name: str
    # The uid of the character whom a Play page shows.
    scholar: str = ""


@dataclass(frozen=True)
class PagePosition:
    page: LivePage
    # The last revision that it has drawn.
    revision: int
    # The revision at which it fell asleep or lost the network, if it did.
    away: int | None = None
    # The role that it was drawn for, if it says.
    role: str = ""
    # Whether it can redraw single elements of a region. A page from the first release cannot.
    takes_parts: bool = False


@dataclass(frozen=True)
class Viewer:
    """All that a region is drawn from."""

    snapshot: TableSnapshot
    seat: Seat
    page: LivePage

    @property
    def table(self) -> Table:
        return self.snapshot.table

    @property
    def key(self) -> Hashable:
        """Equal for all open pages that show the same."""
        return self.seat.id, self.seat.sees_sealed, self.page

    def render(self, template: str, **values: Hashable) -> SafeString:
        return fragment(template, table=self.table.uid, **values)


@dataclass(frozen=True)
class Region:
    """A part of a live page. It is drawn the same way for the first load and for a push.

    It is drawn again when the Table or a Seat changes, or one of the rows that it names.
    """

    draw: Callable[[Viewer], SafeString]
    # Any row of these models.
    models: tuple[type[Row], ...] = ()
    # Narrows that to the rows that one page shows. It returns None if it cannot.
    rows: Callable[[Viewer], Iterable[Any] | None] = lambda viewer: None
    # For a long list: draws only the elements that have changed since a revision. Each has an id.
    # Its members may come and go only with a change that redraws every region.
    draw_parts: Callable[[Viewer, int], SafeString] | None = None
    # Pages from the first release have no element for the story's regions, and are sent none.
    is_story: bool = False
    # For one that most Tables do not show: False if it is empty, and was at that revision too.
    is_in_use: Callable[[Table, int], bool] = lambda table, since: True

    def may_be_stale(self, table: Table, since: int, is_dean: bool) -> bool:
        if not self.is_in_use(table, since):
            return False
        # Some of a longer gap may be secret, and which regions are sent must not say what it was.
        has_gap = since < table.revision - 1 and not is_dean
        return (has_gap and bool(self.models)) or table.changed_since(since, *self.models)

    def shows_a_changed_row(self, viewer: Viewer, since: int) -> bool:
        rows = self.rows(viewer)
        return rows is None or any(row.revision > since for row in rows)
