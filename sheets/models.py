from typing import Any

from django.db import models
from pydantic import TypeAdapter

from rules.engine import tracks
from rules.engine.claims import Banked, Named
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing
from rules.models import NAME_LENGTH, Change, Row, Seat

_BANK = TypeAdapter(tuple[Banked, ...])


class Scholar(Row):
    prose = ("name", "concept", "background", "background_feature", "notes")

    # With no player, or one who has left, the Scholar is in the Dean's hands.
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    borrower = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")

    name = models.CharField(max_length=NAME_LENGTH)
    concept = models.CharField(max_length=200, blank=True)
    background = models.CharField(max_length=NAME_LENGTH, blank=True)
    background_feature = models.CharField(max_length=200, blank=True)
    notes = models.TextField(max_length=20_000, blank=True)

    stress = models.PositiveSmallIntegerField(default=0)
    max_stress = models.PositiveSmallIntegerField(default=tracks.STRESS_SLOTS)
    rest = models.PositiveSmallIntegerField(default=tracks.REST_SLOTS)
    serendipity = models.PositiveSmallIntegerField(default=tracks.SERENDIPITY)
    blood_marks = models.PositiveSmallIntegerField(default=0)
    blood_stain = models.PositiveSmallIntegerField(default=0)
    ink_stain = models.PositiveSmallIntegerField(default=0)
    bank = models.JSONField(default=list)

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

    class Meta(Row.Meta):
        abstract = True
        ordering = ["pk"]

    def shown_on(self) -> Scholar:
        return self.scholar


class Skill(Trait):
    prose = ("name",)

    die = models.PositiveSmallIntegerField(default=4)
    tags = models.JSONField(default=list)


class Flaw(Trait):
    prose = ("name", "note")

    note = models.CharField(max_length=200, blank=True)
