"""The sailors at one Table, as an action or a page finds them."""

from collections.abc import Iterator
from functools import cached_property

from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.models import Seat, Table
from sheets.models import Sailor, Tie


class Crew:
    def __init__(self, table: Table) -> None:
        self.table = table
        aboard = Sailor.objects.filter(table=table, removed=False, fate="")
        self._sailors: dict[str, Sailor] = {
            each.uid: each for each in aboard.prefetch_related("picks")
        }

    def __iter__(self) -> Iterator[Sailor]:
        return iter(self._sailors.values())

    def __len__(self) -> int:
        return len(self._sailors)

    def get(self, uid: str) -> Sailor | None:
        return self._sailors.get(uid)

    def sailor(self, uid: str) -> Sailor:
        if uid not in self._sailors:
            raise Refusal("That sailor is no longer aboard.")
        return self._sailors[uid]

    def played_by(self, seat: Seat, uid: str) -> Sailor:
        sailor = self.sailor(uid)
        if not sailor.answers_to(seat):
            raise Refusal(f"You do not play {sailor.name}.")
        return sailor

    def plays(self, seat: Seat) -> frozenset[str]:
        return frozenset(each.uid for each in self if each.answers_to(seat))

    def helpers_of(self, sailor: Sailor) -> tuple[Named, ...]:
        return tuple(each.named for uid in sailor.helped_by if (each := self.get(uid)))

    @cached_property
    def ties(self) -> list[Tie]:
        ties = Tie.objects.filter(table=self.table, removed=False)
        return list(ties.select_related("sailor", "other"))
