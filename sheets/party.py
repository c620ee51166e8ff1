"""Loading a Table's Scholars and Foes, saving their state, and finding people and prices."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.utils.functional import cached_property

from rules.engine.claims import Claim, Wanted
from rules.engine.consequences import reminders
from rules.engine.differences import Absent
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing, shifts, worded
from rules.index import name_key
from rules.models import Card, Change, Entry, Seat, Table
from rules.prepared import prepared
from rules.recording import Recording
from sheets.models import (
    Character,
    Debt,
    Encounter,
    Flaw,
    Foe,
    Item,
    Person,
    Price,
    Scholar,
    Skill,
    Spell,
    Talent,
    Trait,
)


@prepared
def _scholars(table: int) -> QuerySet[Scholar]:
    return Scholar.objects.filter(table=table, removed=False, fate="")


@cache
def _traits_query(model: Any) -> prepared[[int], Any]:
    return prepared(lambda table: model.objects.filter(table=table, removed=False))


@prepared
def _running(table: int) -> QuerySet[Encounter]:
    return Encounter.objects.filter(table=table, stage=Encounter.Stage.RUNNING, removed=False)


@prepared
def _foes(encounter: int) -> QuerySet[Foe]:
    return Foe.objects.filter(encounter=encounter, removed=False)


@prepared
def _debts(table: int) -> QuerySet[Debt]:
    sides = ("debtor_scholar", "debtor_person", "creditor_scholar", "creditor_person")
    return Debt.objects.filter(table=table, removed=False).select_related(*sides)


class Party:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._scholars = {scholar.uid: scholar for scholar in _scholars(table.pk)}
        self._prefetch(talents=Talent)
        self.standings: dict[str, Standing] = {each.uid: each.standing for each in self}
        self._foes: dict[str, Foe] = {}

    def prefetch_sheets(self) -> None:
        """Load every Scholar's Skills, Flaws, items and Spells, with one query for each model."""
        self._prefetch(skills=Skill, flaws=Flaw, items=Item, spells=Spell)

    def _prefetch(self, **models: type[Trait]) -> None:
        for name, model in models.items():
            if unread := [scholar for scholar in self if name not in vars(scholar)]:
                lines = _traits_query(model)(self.table.pk)
                for scholar in unread:
                    own = [line for line in lines if line.scholar_id == scholar.pk]
                    setattr(scholar, name, scholar.attach_traits(own))

    def __iter__(self) -> Iterator[Scholar]:
        return iter(self._scholars.values())

    def __len__(self) -> int:
        return len(self._scholars)

    def get(self, uid: str) -> Scholar | None:
        return self._scholars.get(uid)

    def scholar(self, uid: str) -> Scholar:
        if uid not in self._scholars:
            raise self._absence_refusal(uid, "That Scholar is no longer at the table.")
        return self._scholars[uid]

    def played_by(self, seat: Seat, uid: str) -> Scholar:
        scholar = self.scholar(uid)
        if not scholar.is_playable_by(seat):
            raise Refusal(f"You do not play {scholar.name}.")
        return scholar

    def uids_played_by(self, seat: Seat) -> frozenset[str]:
        return frozenset(scholar.uid for scholar in self if scholar.is_playable_by(seat))

    @cached_property
    def encounter(self) -> Encounter | None:
        return _running.first(self.table.pk)

    @cached_property
    def foes(self) -> list[Foe]:
        if not self.encounter:
            return []
        foes = _foes(self.encounter.pk)
        for foe in foes:
            foe.encounter = self.encounter
        return [self._foes.setdefault(foe.uid, foe) for foe in foes]

    def find(self, uid: str) -> Character | None:
        """A Scholar or any revealed Foe, since a card can be amended after its encounter ends."""
        if uid not in self._scholars and uid not in self._foes:
            met = Foe.objects.filter(table=self.table, uid=uid, removed=False, person__isnull=False)
            self._foes |= {foe.uid: foe for foe in met.select_related("encounter")}
        return self._scholars.get(uid) or self._foes.get(uid)

    def character(self, uid: str) -> Character:
        if found := self.find(uid):
            return found
        raise self._absence_refusal(uid, "They are no longer at the table.")

    @contextmanager
    def explaining_absence(self) -> Iterator[None]:
        try:
            yield
        except Absent as absent:
            raise self._absence_refusal(absent.key, absent.reason) from None

    def _absence_refusal(self, uid: str, otherwise: str) -> Refusal:
        """A refusal that says who has left, and which entry to undo to bring them back."""
        who = Scholar.objects.filter(table=self.table, uid=uid).first()
        who = who or Foe.objects.filter(table=self.table, uid=uid, person__isnull=False).first()
        changes = Change.objects.filter(
            row=uid, field__in=("fate", "removed"), entry__table=self.table
        )
        leaving = changes.select_related("entry").order_by("-pk").first()
        if not (who and leaving) or leaving.entry.undo == Entry.Undo.NOBODY:
            return Refusal(otherwise)
        undo = f"The Dean would first have to undo “{leaving.entry.summary}” in the log."
        return Refusal(f"{who.name} is no longer at the table. {undo}")

    def acted_for_by(self, seat: Seat, uid: str) -> Character:
        if not seat.is_dean and uid not in self._scholars:
            raise Refusal("That is not one of your Scholars.")
        return self.character(uid) if seat.is_dean else self.played_by(seat, uid)

    def states_for(self, actor: str, *claims: Claim) -> dict[str, Standing]:
        """The state of every Scholar, and of each Foe involved in these rolls, by uid."""
        uids = {actor, *(uid for claim in claims for uid in claim.others_affected)}
        others = (self.find(uid) for uid in uids - {"", *self.standings})
        return self.standings | {each.uid: each.standing for each in others if each}

    def update(self, entry: Recording, *standings: Standing) -> None:
        """Save the character states that the engine returned."""
        for standing in standings:
            if not standing.maxed:
                standing = standing.without_statuses(lambda state: state.while_maxed)
            if standing.figures:
                _save(entry, self._foes[standing.key], standing)
            elif standing != self.standings[standing.key]:
                _save(entry, self._scholars[standing.key], standing)
                self.standings[standing.key] = standing

    def end_statuses(self, entry: Recording, ended: Callable[[Standing], Standing]) -> list[str]:
        """Apply `ended` to every character, and return a log line for each who loses a status."""
        words = []
        for before in (*self.standings.values(), *(foe.standing for foe in self.foes)):
            after = ended(before)
            over = [state for state in before.states if state not in after.states]
            if over:
                self.update(entry, after)
            if names := [state.name for state in over if not state.out]:
                words.append(f"{before.name}: {', '.join(names)} ends")
        return words

    def record(
        self,
        entry: Recording,
        icon: str,
        title: str,
        *after: Standing,
        details: Iterable[str] = (),
        undo: Entry.Undo = Entry.Undo.AUTHOR,
    ) -> Card:
        """Save the states in `after`, and log a note of the changes under the first character."""
        moved = []
        for standing in after:
            before = self.standings[standing.key]
            words = worded(shifts(before, standing))
            words += [state.name for state in standing.states if state not in before.states]
            moved += [f"{standing.name}: {', '.join(words)}"] if words and len(after) > 1 else words
            moved += reminders(before, standing)
        self.update(entry, *after)
        subject = after[0].key if after else ""
        return entry.note(icon, title, *moved, *details, undo=undo, subject=subject)


def _save(entry: Recording, row: Character, standing: Standing) -> None:
    """Skip a column that differs only by being upgraded, since writing it would block an undo."""
    was, now = row.fields_of(row.standing), row.fields_of(standing)
    entry.set(row, **{field: value for field, value in now.items() if value != was[field]})


def person_called(table: Table, name: str) -> Person | None:
    """Find a Person by uid or by current name."""
    people, wanted = Person.objects.filter(table=table, removed=False), name_key(name)
    matches = (each for each in people if name == each.uid or name_key(each.name) == wanted)
    return next(matches, None)


def debts_at(table: Table) -> list[Debt]:
    return _debts(table.pk)


def listed_price(table: Table, name: str) -> Price | None:
    """Names are compared in Python, since SQLite ignores case only in ASCII."""
    prices = Price.objects.filter(table=table, removed=False)
    return next((price for price in prices if name_key(price.name) == name_key(name)), None)


def price_list(table: Table) -> list[tuple[str, Wanted]]:
    prices = Price.objects.filter(table=table, removed=False)
    return [(each.uid, each.wanted) for each in sorted(prices, key=lambda p: p.name.casefold())]
