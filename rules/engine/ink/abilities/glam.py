"""The Synthesis features of the Glam family."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.ink.abilities.ability import Ability, AbilityUse, NarrativeOnly, UseContext
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.magic.spells import Family
from rules.engine.ink.rolls.spec import Cost, Power, PowerKind, RollSpec, Tag


class Charm(Ability, family=Family.GLAM):
    name = "Charm"
    does = "For 1 Stress, roll another d10 on a Social test and keep the best."

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power:
        return self.make_power(PowerKind.EXTRA_D10, tags=(Tag.SOCIAL,), cost=Cost(stress=1))


class Illusionist(Ability, family=Family.GLAM):
    name = "Illusionist"
    does = "Conjure an image, Competence feet a side. Sound costs 1 Stress."

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        image, asks = f"An image, {holder.competence} feet a side", "What does it show?"
        return (
            AbilityUse("image", image, asks=asks),
            AbilityUse("sound", f"{image}, with sound", Cost(stress=1), asks=asks),
        )


class Incorporeal(NarrativeOnly, Ability, family=Family.GLAM):
    name = "Incorporeal"
    does = "Walk through things, though not through people."


class Shapeshifter(NarrativeOnly, Ability, family=Family.GLAM):
    name = "Shapeshifter"
    does = "Become any creature of one kind that you choose."
    records = "Which animal? Humans count"


class Spellweaver(Ability, family=Family.GLAM):
    name = "Spellweaver"
    does = "Begin each Spell inquiry with one element known."
    fills_element = True


class VoiceArtist(NarrativeOnly, Ability, family=Family.GLAM):
    name = "Voice Artist"
    does = "Mimic any person or beast exactly."


class AnimalSpeaker(NarrativeOnly, Ability, family=Family.GLAM):
    name = "Animal Speaker"
    does = "Converse with animals."


class Diminutive(Ability, family=Family.GLAM):
    name = "Diminutive"
    does = "For 1 Stress, shrink to a mouse’s size for as long as you like."

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        shrink = AbilityUse(label="Shrink", cost=Cost(stress=1))
        return () if holder.has_status_from(self.name) else (shrink,)

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        yield context.holder.with_status(self.make_status(context, "Mouse-sized", at_will=True))


class Wake(NarrativeOnly, Ability, family=Family.GLAM):
    name = "Wake"
    does = "Breathe water, and swim without testing."


class Sympathist(Ability, family=Family.GLAM):
    name = "Sympathist"
    does = "For 1 Stress, add half your Competence when casting at a creature."

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power:
        chip = self.make_power(PowerKind.BONUS, tags=(Tag.SPELLCASTING,), cost=Cost(stress=1))
        return replace(chip, amount=holder.competence // 2, also="at a creature")
