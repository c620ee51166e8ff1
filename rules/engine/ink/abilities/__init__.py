"""The book's Affinities and Synthesis features. Each is one class, in its family's module."""

from rules.engine.ink.abilities import affinities, gift, glam, gore
from rules.engine.ink.abilities.ability import ABILITIES, Ability
from rules.engine.ink.character.tracks import CharacterStats

__all__ = ["ABILITIES", "Ability", "abilities_of", "affinities", "gift", "glam", "gore"]


def abilities_of(holder: CharacterStats) -> list[Ability]:
    return [ABILITIES[name] for name in holder.abilities]
