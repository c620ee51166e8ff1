from collections.abc import Sequence
from typing import Any

from django.db import models
from pydantic import TypeAdapter

from rules.engine import tracks
from rules.engine.claims import Banked, Bracket, Load, Named, Power, Wanted
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing
from rules.models import NAME_LENGTH, UID_LENGTH, Change, Row, Seat

_BANK = TypeAdapter(tuple[Banked, ...])
_POWER = TypeAdapter(Power)


class Scholar(Row):
    class Fate(models.TextChoices):
        DEAD = "dead"
        RETIRED = "retired"

    prose = ("name", "concept", "background", "background_feature", "notes")

    # With no player, or one who has left, the Scholar is in the Dean's hands.
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    borrower = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")

    name = models.CharField(max_length=NAME_LENGTH)
    concept = models.CharField(max_length=200, blank=True)
    background = models.CharField(max_length=NAME_LENGTH, blank=True)
    background_feature = models.CharField(max_length=200, blank=True)
    notes = models.TextField(max_length=20_000, blank=True)
    class_key = models.CharField(max_length=20, blank=True)
    # The uid of a Portrait.
    portrait = models.CharField(max_length=UID_LENGTH, blank=True)
    load = models.CharField(max_length=10, default=Load.MEDIUM.value)

    draft = models.BooleanField(default=True)
    # Prepared by the Dean, for any player to claim.
    claimable = models.BooleanField(default=False)
    # One who has a fate is out of the party, and stays as a memorial.
    fate = models.CharField(max_length=10, choices=Fate, blank=True)

    stress = models.PositiveSmallIntegerField(default=0)
    max_stress = models.PositiveSmallIntegerField(default=tracks.STRESS_SLOTS)
    rest = models.PositiveSmallIntegerField(default=tracks.REST_SLOTS)
    serendipity = models.PositiveSmallIntegerField(default=tracks.SERENDIPITY)
    blood_marks = models.PositiveSmallIntegerField(default=0)
    blood_stain = models.PositiveSmallIntegerField(default=0)
    ink_stain = models.PositiveSmallIntegerField(default=0)
    upgrades = models.PositiveSmallIntegerField(default=0)
    competence = models.PositiveSmallIntegerField(default=tracks.COMPETENCE)
    spell_slots = models.PositiveSmallIntegerField(default=0)
    xp = models.PositiveSmallIntegerField(default=tracks.STARTING_XP)
    roaches = models.PositiveIntegerField(default=tracks.STARTING_ROACHES)
    token = models.PositiveSmallIntegerField(default=1)
    token_gifted = models.PositiveSmallIntegerField(default=0)
    hormetic = models.PositiveSmallIntegerField(default=0)
    bank = models.JSONField(default=list)
    # B7: the Stress that each named source has dealt in this scene.
    tally = models.JSONField(default=dict)

    class Meta(Row.Meta):
        ordering = ["pk"]

    @property
    def named(self) -> Named:
        return Named(self.uid, self.name)

    @property
    def standing(self) -> Standing:
        numbers = {track: getattr(self, track) for track in tracks.TRACKS}
        return Standing(self.uid, self.name, bank=_BANK.validate_python(self.bank), **numbers)

    @staticmethod
    def fields_of(standing: Standing) -> dict[str, Any]:
        numbers = {track: standing.value(track) for track in tracks.TRACKS}
        return {**numbers, "bank": _BANK.dump_python(standing.bank, mode="json")}

    def is_held_by(self, seat: Seat) -> bool:
        return seat.pk in (self.player_id, self.borrower_id)

    def confides_in(self, seat: Seat) -> bool:
        """A borrower plays the Scholar, but does not read the notes."""
        return seat.is_dean or seat.pk == self.player_id

    def answers_to(self, seat: Seat) -> bool:
        return seat.is_dean or self.is_held_by(seat)

    def check_restored(self, undone: list[Change]) -> None:
        if self.stress > self.max_stress:
            raise Refusal(f"{self.name} would have more Stress than slots.")
        for change in (each for each in undone if each.field == "stress"):
            was = self.standing.at("stress", change.after)
            if self.stress < tracks.least_stress(was, self.table.switches) == tracks.CURSE_STRESS:
                raise Refusal(f"{self.name} has since been Cursed, and keeps that Stress.")


class Trait(Row):
    """A named line of a Scholar's sheet."""

    scholar = models.ForeignKey(Scholar, models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=NAME_LENGTH)
    # Where in the pack it came from, if it did. Everything else is copied, and stays.
    key = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta(Row.Meta):
        abstract = True
        ordering = ["pk"]

    def shown_on(self) -> Sequence[Row]:
        return (self.scholar,)


class Skill(Trait):
    class Origin(models.TextChoices):
        """M1's two kinds of starting Skill, and those that came later."""

        CLASS = "class"
        CUSTOM = "custom"
        LATER = "later"

    prose = ("name",)

    origin = models.CharField(max_length=10, choices=Origin, default=Origin.LATER)
    die = models.PositiveSmallIntegerField(default=4)
    tags = models.JSONField(default=list)


class Flaw(Trait):
    prose = ("name", "note")

    note = models.CharField(max_length=200, blank=True)


class Talent(Trait):
    class Kind(models.TextChoices):
        ABILITY = "ability"
        MASTERY = "mastery"
        PIGMENTATION = "pigmentation"

    prose = ("note",)

    kind = models.CharField(max_length=12, choices=Kind)
    note = models.CharField(max_length=200, blank=True)
    die = models.PositiveSmallIntegerField(default=0)
    stored_power = models.JSONField(null=True, blank=True)
    # The period in which a limited power was last used.
    used = models.CharField(max_length=30, blank=True)

    @property
    def power(self) -> Power:
        return _POWER.validate_python(self.stored_power)

    @staticmethod
    def stored(power: Power) -> Any:
        return _POWER.dump_python(power, mode="json")


class Item(Trait):
    prose = ("name", "note")

    note = models.CharField(max_length=200, blank=True)
    # A weapon's family, by name.
    family = models.CharField(max_length=NAME_LENGTH, blank=True)
    # E3: the scene in which it is just the thing.
    perfect_in = models.CharField(max_length=30, blank=True)


class Advance(Trait):
    """1 XP spent. Its `key` is the uid of the Skill or Talent that it made or raised."""

    buy = models.CharField(max_length=20)


class Portrait(Row):
    image = models.BinaryField()


class Person(Row):
    """Anyone who is not a Scholar. A name is enough."""

    name = models.CharField(max_length=NAME_LENGTH)

    class Meta(Row.Meta):
        ordering = ["pk"]
        verbose_name_plural = "people"


class Debt(Row):
    """One record for both sides, each a Scholar or a Person. Cleared, it is `removed`."""

    class Call(models.TextChoices):
        CALLED = "called", "Called in"
        DUE = "due", "To be honoured"

    prose = ("cause",)

    debtor_scholar = models.ForeignKey(
        Scholar, models.CASCADE, null=True, blank=True, related_name="+"
    )
    debtor_person = models.ForeignKey(
        Person, models.CASCADE, null=True, blank=True, related_name="+"
    )
    creditor_scholar = models.ForeignKey(
        Scholar, models.CASCADE, null=True, blank=True, related_name="+"
    )
    creditor_person = models.ForeignKey(
        Person, models.CASCADE, null=True, blank=True, related_name="+"
    )
    cause = models.CharField(max_length=200, blank=True)
    call = models.CharField(max_length=10, choices=Call, blank=True)

    class Meta(Row.Meta):
        ordering = ["pk"]

    @property
    def debtor(self) -> Scholar | Person:
        return _either(self.debtor_scholar, self.debtor_person)

    @property
    def creditor(self) -> Scholar | Person:
        return _either(self.creditor_scholar, self.creditor_person)

    @property
    def scholars(self) -> list[Scholar]:
        return [side for side in (self.debtor_scholar, self.creditor_scholar) if side]

    @property
    def title(self) -> str:
        return f"{self.debtor.name} owes {self.creditor.name}"

    def is_held_by(self, seat: Seat) -> bool:
        creditor = self.creditor_scholar
        return seat.is_dean or bool(creditor and not creditor.fate and creditor.is_held_by(seat))

    def is_drafted_by(self, seat: Seat) -> bool:
        """A draft's choices are free to change, but not at another Scholar's expense."""
        debtor = self.debtor_scholar
        if not (debtor and self.creditor_person) or self.call:
            return False
        return debtor.draft and not debtor.fate and debtor.is_held_by(seat)

    def shown_on(self) -> Sequence[Row]:
        return self.scholars


class Price(Row):
    """E4: the Dean's list, which keeps prices the same from week to week."""

    name = models.CharField(max_length=NAME_LENGTH)
    bracket = models.PositiveSmallIntegerField()
    amount = models.PositiveSmallIntegerField()

    @property
    def wanted(self) -> Wanted:
        return Wanted(self.name, Bracket(self.bracket), self.amount)


def _either(scholar: Scholar | None, person: Person | None) -> Scholar | Person:
    side = scholar or person
    assert side is not None
    return side
