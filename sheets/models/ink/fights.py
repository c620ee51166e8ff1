"""Encounters, their Foes, and the bestiary."""

from typing import Any

from django.db import models
from pydantic import TypeAdapter

from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.refusal import Refusal
from rules.models import DESCRIPTION_LENGTH, NAME_LENGTH, UID_LENGTH, Change, Row
from sheets.models.ink.characters import STATUS_EFFECTS, Character
from sheets.models.people import Person

_FIGURES = TypeAdapter(Figures)


class Encounter(Row):
    class Stage(models.TextChoices):
        STAGED = "staged"
        RUNNING = "running"
        PAUSED = "paused"
        OVER = "over"

    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.STAGED)
    surprised = models.BooleanField(default=False)
    # The position of the card that announced it, on which its turns are logged.
    announced_at = models.PositiveBigIntegerField(default=0)
    # The uid of the Scene with which it was last paused.
    scene = models.CharField(max_length=UID_LENGTH, blank=True)

    class Meta(Row.Meta):
        indexes = [models.Index(fields=["table", "stage"])]


class RowWithFigures(Row):
    about = models.CharField(max_length=DESCRIPTION_LENGTH, blank=True)
    stored_figures = models.JSONField(default=dict)

    class Meta(Row.Meta):
        abstract = True

    @property
    def figures(self) -> Figures:
        return _FIGURES.validate_python(self.stored_figures)

    @staticmethod
    def stored(figures: Figures) -> Any:
        return _FIGURES.dump_python(figures, mode="json")


class BestiaryFoe(RowWithFigures):
    """A Foe saved in the campaign's own bestiary, or the figures of a person in its Chronicle."""

    name = models.CharField(max_length=NAME_LENGTH)
    # The uid of that person's Page.
    page = models.CharField(max_length=UID_LENGTH, blank=True)


class Foe(Character, RowWithFigures):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    # The name that it was made under, without its number. After a rename it may be a secret.
    kind = models.CharField(max_length=NAME_LENGTH)
    # Shared by Foes of one name, as "Hound 1" and "Hound 2". Null until the Foe is revealed.
    person = models.ForeignKey(Person, models.CASCADE, null=True, blank=True, related_name="+")
    # Whether the players see its figures.
    shown = models.BooleanField(default=False)

    @property
    def stats(self) -> CharacterStats:
        figures = self.figures
        return CharacterStats(
            self.uid,
            self.name,
            self.stress,
            figures.max_stress,
            self.rest,
            competence=figures.competence,
            statuses=STATUS_EFFECTS.validate_python(self.states),
            figures=figures,
            redacted=not self.shown,
        )

    def check_restored(self, undone: list[Change]) -> None:
        if self.stress > self.figures.max_stress:
            raise Refusal(f"{self.name} would have more Stress than slots.")
