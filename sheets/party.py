"""The Scholars at one Table, as an action or a page finds them."""

from collections.abc import Iterator

from django.db.models import Prefetch, prefetch_related_objects

from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing
from rules.models import Seat, Table
from rules.recording import Recording
from sheets.models import Flaw, Scholar, Skill


class Party:
    def __init__(self, table: Table) -> None:
        scholars = Scholar.objects.filter(table=table, removed=False)
        self._scholars: dict[str, Scholar] = {scholar.uid: scholar for scholar in scholars}
        self.standings: dict[str, Standing] = {each.uid: each.standing for each in self}

    def __iter__(self) -> Iterator[Scholar]:
        return iter(self._scholars.values())

    def __len__(self) -> int:
        return len(self._scholars)

    def get(self, uid: str) -> Scholar | None:
        return self._scholars.get(uid)

    def scholar(self, uid: str) -> Scholar:
        if uid not in self._scholars:
            raise Refusal("That Scholar is no longer at the table.")
        return self._scholars[uid]

    def played_by(self, seat: Seat, uid: str) -> Scholar:
        scholar = self.scholar(uid)
        if not scholar.answers_to(seat):
            raise Refusal(f"You do not play {scholar.name}.")
        return scholar

    def plays(self, seat: Seat) -> frozenset[str]:
        return frozenset(scholar.uid for scholar in self if scholar.answers_to(seat))

    def update(self, entry: Recording, *standings: Standing) -> None:
        """Write what the engine decided."""
        for standing in standings:
            if standing != self.standings[standing.key]:
                entry.set(self._scholars[standing.key], **Scholar.fields_of(standing))
                self.standings[standing.key] = standing


def load_traits(*scholars: Scholar) -> None:
    """Leave only the Skills and Flaws in play behind `scholar.skills` and `scholar.flaws`."""
    prefetch_related_objects(
        scholars,
        Prefetch("skills", Skill.objects.filter(removed=False)),
        Prefetch("flaws", Flaw.objects.filter(removed=False)),
    )
