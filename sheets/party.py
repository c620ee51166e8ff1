"""The Scholars at one Table, as an action or a page finds them."""

from collections.abc import Iterable, Iterator

from django.db.models import Prefetch, prefetch_related_objects

from rules.engine.claims import Wanted
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing, shifts, worded
from rules.models import Card, Entry, Seat, Table
from rules.recording import Recording
from sheets.models import Debt, Flaw, Item, Price, Scholar, Skill, Talent

# Built once: a roll asks for a sheet's traits several times, and only the first time queries.
_TRAITS_IN_PLAY = (
    Prefetch("skills", Skill.objects.filter(removed=False)),
    Prefetch("flaws", Flaw.objects.filter(removed=False)),
    Prefetch("talents", Talent.objects.filter(removed=False)),
    Prefetch("items", Item.objects.filter(removed=False)),
)


class Party:
    def __init__(self, table: Table) -> None:
        scholars = Scholar.objects.filter(table=table, removed=False, fate="")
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

    def record(
        self, entry: Recording, icon: str, title: str, *after: Standing, details: Iterable[str] = ()
    ) -> Card:
        """Write these standings, and log them as bookkeeping for the first."""
        moved = []
        for standing in after:
            words = worded(shifts(self.standings[standing.key], standing))
            moved += [f"{standing.name}: {', '.join(words)}"] if words and len(after) > 1 else words
        self.update(entry, *after)
        subject = after[0].key if after else ""
        return entry.note(icon, title, *moved, *details, undo=Entry.Undo.AUTHOR, subject=subject)


def debts_at(table: Table) -> list[Debt]:
    sides = ("debtor_scholar", "debtor_person", "creditor_scholar", "creditor_person")
    return list(Debt.objects.filter(table=table, removed=False).select_related(*sides))


def listed_price(table: Table, name: str) -> Price | None:
    """Compared here, since SQLite ignores case only in ASCII."""
    prices = Price.objects.filter(table=table, removed=False)
    return next((price for price in prices if price.name.casefold() == name.casefold()), None)


def load_traits(*scholars: Scholar) -> None:
    """Leave only what is in play behind `scholar.skills`, `flaws`, `talents` and `items`."""
    prefetch_related_objects(scholars, *_TRAITS_IN_PLAY)


def price_list(table: Table) -> list[tuple[str, Wanted]]:
    """By name, each with its uid."""
    prices = sorted(
        Price.objects.filter(table=table, removed=False), key=lambda price: price.name.casefold()
    )
    return [(each.uid, each.wanted) for each in prices]
