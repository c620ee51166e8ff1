"""The Synthesis features of the Glam family."""

from collections.abc import Iterable

from rules.engine.abilities.ability import Ability, Noted, Occasion, Use
from rules.engine.claims import Claim, Cost, Gift, Power, Tag
from rules.engine.spells import GLAM
from rules.engine.states import State
from rules.engine.tracks import Standing


class Charm(Ability, family=GLAM):
    name = "Charm"
    does = "For 1 Stress, roll another d10 on a Social test and keep the best."

    def power(self, holder: Standing, claim: Claim) -> Power:
        return self.make_power(Gift.EXTRA_D10, tags=(Tag.SOCIAL,), cost=Cost(stress=1))


class Illusionist(Ability, family=GLAM):
    name = "Illusionist"
    does = "Conjure an image, Competence feet a side. Sound costs 1 Stress."

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        image, asks = f"An image, {holder.competence} feet a side", "What does it show?"
        return (
            Use("image", image, asks=asks),
            Use("sound", f"{image}, with sound", Cost(stress=1), asks=asks),
        )


class Incorporeal(Noted, Ability, family=GLAM):
    name = "Incorporeal"
    does = "Walk through things, though not through people."


class Shapeshifter(Noted, Ability, family=GLAM):
    name = "Shapeshifter"
    does = "Become any creature of one kind that you choose."
    records = "Which animal? Humans count"


class Spellweaver(Ability, family=GLAM):
    name = "Spellweaver"
    does = "Begin each Spell inquiry with one element known."
    fills_element = True


class VoiceArtist(Noted, Ability, family=GLAM):
    name = "Voice Artist"
    does = "Mimic any person or beast exactly."


class AnimalSpeaker(Noted, Ability, family=GLAM):
    name = "Animal Speaker"
    does = "Converse with animals."


class Diminutive(Ability, family=GLAM):
    name = "Diminutive"
    does = "For 1 Stress, shrink to a mouse’s size for as long as you like."

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        return (
            () if holder.has_status_from(self.name) else (Use(label="Shrink", cost=Cost(stress=1)),)
        )

    def use(self, context: Occasion) -> Iterable[Standing]:
        user = context.user
        small = State(context.key, "Mouse-sized", cause=user.key, at_will=True, ability=self.name)
        yield user.with_status(small)


class Wake(Noted, Ability, family=GLAM):
    name = "Wake"
    does = "Breathe water, and swim without testing."


class Sympathist(Ability, family=GLAM):
    name = "Sympathist"
    does = "For 1 Stress, add half your Competence when casting at a creature."

    def power(self, holder: Standing, claim: Claim) -> Power:
        return self.make_power(
            Gift.BONUS,
            amount=holder.competence // 2,
            tags=(Tag.SPELLCASTING,),
            cost=Cost(stress=1),
            also="at a creature",
        )
