"""The abstract model that Scholars and Foes share."""

from typing import Annotated, Any

from django.db import models
from pydantic import BeforeValidator, TypeAdapter

from rules.engine import tracks
from rules.engine.named import Named
from rules.engine.states import State
from rules.engine.tracks import Standing
from rules.engine.upgraders import upgrade_status
from rules.models import NAME_LENGTH, Row

STATES = TypeAdapter(tuple[Annotated[State, BeforeValidator(upgrade_status)], ...])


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

    @property
    def named(self) -> Named:
        return Named(self.uid, self.name)

    @property
    def standing(self) -> Standing:
        raise NotImplementedError

    @classmethod
    def fields_of(cls, standing: Standing) -> dict[str, Any]:
        states = STATES.dump_python(standing.states, mode="json")
        return {"stress": standing.stress, "rest": standing.rest, "states": states}
