"""The book's Affinities and Synthesis features. Each is one class, in its family's module."""

from rules.engine.abilities import affinities, gift, glam, gore
from rules.engine.abilities.ability import ABILITIES, AFFINITY, Ability
from rules.engine.tracks import Standing

__all__ = ["ABILITIES", "AFFINITY", "Ability", "affinities", "gift", "glam", "gore", "held_by"]


def held_by(holder: Standing) -> list[Ability]:
    return [ABILITIES[name] for name in holder.abilities]
