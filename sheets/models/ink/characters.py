"""The abstract model that Scholars and Foes share."""

from collections.abc import Collection
from typing import Annotated, Any

from django.db import models
from pydantic import BeforeValidator, TypeAdapter

from rules.engine.ink.card_upgraders import upgrade_status
from rules.engine.ink.character import tracks
from rules.engine.ink.character.status_effects import StatusEffect
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.named import Named
from rules.models import NAME_LENGTH, Row

STATUS_EFFECTS = TypeAdapter(tuple[Annotated[StatusEffect, BeforeValidator(upgrade_status)], ...])


class Character(Row):
    """A Scholar or a Foe."""

    name = models.CharField(max_length=NAME_LENGTH)
    stress = models.PositiveSmallIntegerField(default=0)
    rest = models.PositiveSmallIntegerField(default=tracks.REST_SLOTS)
    states = models.JSONField(default=list)
    # Their latest turn, with the uid of its encounter. See the engine's `Combatant`.
    turn = models.JSONField(default=dict)

    class Meta(Row.Meta):
        abstract = True

    def counts_as(self, fields: Collection[str]) -> str:
        """Only the fight shows whose turn it is, so taking one draws no sheet again."""
        return "sheets.encounter" if set(fields) == {"turn"} else super().counts_as(fields)

    @property
    def named(self) -> Named:
        return Named(self.uid, self.name)

    @property
    def stats(self) -> CharacterStats:
        raise NotImplementedError

    @classmethod
    def fields_of(cls, stats: CharacterStats) -> dict[str, Any]:
        states = STATUS_EFFECTS.dump_python(stats.statuses, mode="json", by_alias=True)
        return {"stress": stats.stress, "rest": stats.rest, "states": states}
