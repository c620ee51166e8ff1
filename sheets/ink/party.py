"""Loading a Table's Scholars and Foes, and saving their stats."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils.functional import cached_property

from rules.db.prepared_queries import prepared
from rules.engine.ink.character.tracks import CharacterStats, describe_changes, track_changes
from rules.engine.ink.rolls.consequence_diffs import CharacterAbsent
from rules.engine.ink.rolls.consequences import reminders
from rules.engine.ink.rolls.spec import RollSpec
from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.models import Card, Change, Seat, Table, Undo
from sheets.models import Character, Encounter, Foe, Scholar
from sheets.models.ink.scholars import Flaw, Item, Skill, Spell, Talent, Trait

T = TypeVar("T", bound=Trait)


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


class Party:
    # A change to a line of a sheet counts as one to its Scholar.
    depends_on = (Scholar, Encounter, Foe)

    def __init__(self, table: Table) -> None:
        self.table = table
        self._scholars = {scholar.uid: scholar for scholar in _scholars(table.pk)}
        self._prefetch(talents=Talent)
        self.all_stats: dict[str, CharacterStats] = {each.uid: each.stats for each in self}
        self._foes: dict[str, Foe] = {}
        self._held: dict[int, list[Scholar]] = {}

    def prefetch_sheets(self) -> None:
        """Once one sheet has been read, load all the others with one query for each model."""
        if any("spells" in vars(scholar) for scholar in self):
            self._prefetch(skills=Skill, flaws=Flaw, items=Item, spells=Spell)

    def _prefetch(self, **models: type[Trait]) -> None:
        for name, model in models.items():
            if unread := [scholar for scholar in self if name not in vars(scholar)]:
                by_scholar = defaultdict(list)
                for trait in _traits_query(model)(self.table.pk):
                    by_scholar[trait.scholar_id].append(trait)
                for scholar in unread:
                    setattr(scholar, name, scholar.attach_traits(by_scholar[scholar.pk]))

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
        return frozenset(self._scholars if seat.is_dean else (s.uid for s in self.held_by(seat)))

    def held_by(self, seat: Seat) -> list[Scholar]:
        """Those whom the Seat owns or has borrowed. A push asks this many times for each Seat."""
        if seat.pk not in self._held:
            self._held[seat.pk] = [each for each in self if each.is_held_by(seat)]
        return self._held[seat.pk]

    @property
    def present(self) -> list[str]:
        """The uids of the Scholars who are in the scene on screen."""
        return [uid for uid in self._scholars if uid not in self.table.elsewhere]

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
        except CharacterAbsent as absent:
            raise self._absence_refusal(absent.key, absent.reason) from None

    def _absence_refusal(self, uid: str, otherwise: str) -> Refusal:
        """A refusal that says who has left, and which entry to undo to bring them back."""
        who = Scholar.objects.filter(table=self.table, uid=uid).first()
        who = who or Foe.objects.filter(table=self.table, uid=uid, person__isnull=False).first()
        changes = Change.objects.filter(row=uid, entry__table=self.table).select_related("entry")
        leaving = changes.filter(field__in=("fate", "removed")).order_by("-pk").first()
        if not (who and leaving) or leaving.entry.undo == Undo.NOBODY:
            return Refusal(otherwise)
        undo = f"The Dean would first have to undo “{leaving.entry.summary}” in the log."
        return Refusal(f"{who.name} is no longer at the table. {undo}")

    def acted_for_by(self, seat: Seat, uid: str) -> Character:
        if seat.is_dean:
            return self.character(uid)
        if uid not in self._scholars:
            raise Refusal("That is not one of your Scholars.")
        return self.played_by(seat, uid)

    def stats_for(self, actor: str, *specs: RollSpec) -> dict[str, CharacterStats]:
        """The stats of every Scholar, and of each Foe involved in these rolls, by uid."""
        uids = {actor, *(uid for spec in specs for uid in spec.others_affected)}
        others = (self.find(uid) for uid in uids - {"", *self.all_stats})
        return self.all_stats | {each.uid: each.stats for each in others if each}

    def update(self, action: Recording, *all_stats: CharacterStats) -> None:
        for stats in all_stats:
            if not stats.maxed:
                stats = stats.without_statuses(lambda status: status.while_maxed)
            if stats.figures:
                _save(action, self._foes[stats.key], stats)
            elif stats != self.all_stats[stats.key]:
                _save(action, self._scholars[stats.key], stats)
                self.all_stats[stats.key] = stats

    def end_statuses(
        self,
        action: Recording,
        ended: Callable[[CharacterStats], CharacterStats],
        only: Collection[str] | None = None,
    ) -> list[str]:
        """Apply `ended` to every character, or `only` to these. Return lines for the log."""
        words = []
        for before in (*self.all_stats.values(), *(foe.stats for foe in self.foes)):
            after = ended(before) if only is None or before.key in only else before
            over = [status for status in before.statuses if status not in after.statuses]
            if over:
                self.update(action, after)
            if names := [status.name for status in over if not status.out]:
                words.append(f"{before.name}: {', '.join(names)} ends")
        return words

    def record(
        self,
        action: Recording,
        icon: str,
        title: str,
        *after: CharacterStats,
        details: Iterable[str] = (),
        undo: Undo = Undo.AUTHOR,
    ) -> Card:
        """Save the stats in `after`, and log a note of the changes under the first character."""
        moved = []
        for stats in after:
            before = self.all_stats[stats.key]
            words = describe_changes(track_changes(before, stats))
            words += [status.name for status in stats.statuses if status not in before.statuses]
            moved += [f"{stats.name}: {', '.join(words)}"] if words and len(after) > 1 else words
            moved += reminders(before, stats)
        self.update(action, *after)
        subject = after[0].key if after else ""
        return action.note(icon, title, *moved, *details, undo=undo, subject=subject)


def playable_trait(seat: Seat, model: type[T], uid: str, what: str) -> T:
    """A Skill, item or other Trait of a Scholar whom the Seat plays."""
    found: T | None = model.objects.filter(table=seat.table, uid=uid, removed=False).first()
    if found is None or not found.scholar.is_playable_by(seat):
        raise Refusal(f"That {what} is no longer on the sheet.")
    return found


def _save(action: Recording, row: Character, stats: CharacterStats) -> None:
    """Skip a column that differs only by being upgraded, since writing it would block an undo."""
    was, now = row.fields_of(row.stats), row.fields_of(stats)
    action.set(row, **{field: value for field, value in now.items() if value != was[field]})
