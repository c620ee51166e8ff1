"""The models of a Scholar, and of the Skills, Flaws, items and other rows on their sheet."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, TypeVar

from django.db import models
from django.utils.functional import cached_property
from pydantic import BeforeValidator, TypeAdapter

from rules.db.prepared_queries import prepared
from rules.engine.ink.card_upgraders import upgrade_bonus
from rules.engine.ink.character import tracks
from rules.engine.ink.character.tracks import CharacterStats, StressTally
from rules.engine.ink.magic.spells import Elements
from rules.engine.ink.rolls.spec import BankedBonus, Load, Power
from rules.engine.refusal import Refusal
from rules.models import DESCRIPTION_LENGTH, NAME_LENGTH, UID_LENGTH, Change, Row, Seat
from sheets.ink.table import switches_at
from sheets.models.ink.characters import STATUS_EFFECTS, Character

T = TypeVar("T", bound="Trait")

ELEMENT_LENGTH = 300

_BANK = TypeAdapter(tuple[Annotated[BankedBonus, BeforeValidator(upgrade_bonus)], ...])
_TALLY = TypeAdapter(tuple[StressTally, ...])
_POWER = TypeAdapter(Power)


@cache
def _traits_query(model: Any) -> prepared[[int], Any]:
    return prepared(lambda scholar: model.objects.filter(scholar=scholar, removed=False))


class Scholar(Character):
    class Fate(models.TextChoices):
        DEAD = "dead"
        RETIRED = "retired"

    autosaved_fields = ("name", "concept", "background", "background_feature", "notes")
    # Other sheets show these in their Debts, and they decide who is in the party.
    shown_everywhere = frozenset({"name", "player", "borrower", "fate", "draft", "removed"})

    # With no player, or one who has left, the Scholar is in the Dean's hands.
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    borrower = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")

    concept = models.CharField(max_length=200, blank=True)
    background = models.CharField(max_length=NAME_LENGTH, blank=True)
    background_feature = models.CharField(max_length=DESCRIPTION_LENGTH, blank=True)
    notes = models.TextField(max_length=20_000, blank=True)
    class_key = models.CharField(max_length=20, blank=True)
    # The uid of a Portrait.
    portrait = models.CharField(max_length=UID_LENGTH, blank=True)
    load = models.CharField(max_length=10, default=Load.MEDIUM.value)

    # The Synthesis family whose passive they picked (rule G5).
    passive = models.CharField(max_length=10, blank=True)

    draft = models.BooleanField(default=True)
    # Prepared by the Dean, for any player to claim.
    claimable = models.BooleanField(default=False)
    # A Scholar with a fate has left the party, and is kept as a memorial.
    fate = models.CharField(max_length=10, choices=Fate, blank=True)

    max_stress = models.PositiveSmallIntegerField(default=tracks.STRESS_SLOTS)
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
    tally = models.JSONField(default=list)
    # The uid and revision of the card that last harmed them, which Blood Clot can still reduce.
    harmed_by = models.CharField(max_length=UID_LENGTH, blank=True)
    harmed_at = models.PositiveBigIntegerField(default=0)
    # Whether their player typed the faces of their last test.
    own_dice = models.BooleanField(default=False)

    # These cached lists leave out removed rows.

    @cached_property
    def skills(self) -> "list[Skill]":
        return self._load_traits(Skill)

    @cached_property
    def flaws(self) -> "list[Flaw]":
        return self._load_traits(Flaw)

    @cached_property
    def talents(self) -> "list[Talent]":
        return self._load_traits(Talent)

    @cached_property
    def items(self) -> "list[Item]":
        return self._load_traits(Item)

    @cached_property
    def spells(self) -> "list[Spell]":
        return self._load_traits(Spell)

    def talents_of(self, kind: "Talent.Kind") -> "list[Talent]":
        return [each for each in self.talents if each.kind == kind and not each.removed]

    def _load_traits(self, model: type[T]) -> list[T]:
        return self.attach_traits(_traits_query(model)(self.pk))

    def attach_traits(self, traits: list[T]) -> list[T]:
        """Point each row at this instance, so that no second copy of the Scholar is loaded."""
        for trait in traits:
            trait.scholar = self
        return traits

    @property
    def stats(self) -> CharacterStats:
        numbers = {track: getattr(self, track) for track in tracks.TRACKS}
        abilities = self.talents_of(Talent.Kind.ABILITY)
        return CharacterStats(
            self.uid,
            self.name,
            bank=_BANK.validate_python(self.bank),
            statuses=STATUS_EFFECTS.validate_python(self.states),
            tally=_TALLY.validate_python(self.tally),
            abilities=tuple(each.key for each in abilities if not each.off),
            **numbers,
        )

    @classmethod
    def fields_of(cls, stats: CharacterStats) -> dict[str, Any]:
        return {
            **{track: stats.value(track) for track in tracks.TRACKS},
            **super().fields_of(stats),
            "bank": _BANK.dump_python(stats.bank, mode="json", by_alias=True),
            "tally": _TALLY.dump_python(stats.tally, mode="json"),
        }

    @property
    def about(self) -> str:
        return " · ".join(filter(None, (self.class_key.capitalize(), self.background)))

    @property
    def stains(self) -> tuple[int, int]:
        """How many Pigmentations and Blood Marks show on their portrait."""
        return len(self.talents_of(Talent.Kind.PIGMENTATION)), self.blood_marks

    def is_held_by(self, seat: Seat) -> bool:
        return seat.id in (self.player_id, self.borrower_id)

    def shares_notes_with(self, seat: Seat) -> bool:
        """A borrower plays the Scholar, but does not read the notes."""
        return seat.is_dean or seat.pk == self.player_id

    def is_playable_by(self, seat: Seat) -> bool:
        return seat.is_dean or self.is_held_by(seat)

    def check_restored(self, undone: list[Change]) -> None:
        if self.stress > self.max_stress:
            raise Refusal(f"{self.name} would have more Stress than slots.")
        for change in (each for each in undone if each.field == "stress"):
            held = tracks.held_by_curse(self.stats, switches_at(self.table))
            if self.stress < held <= change.after:
                raise Refusal(f"{self.name} has since been Cursed, and keeps that Stress.")


class Trait(Row):
    """The base of each named row on a Scholar's sheet: Skills, Flaws, items and so on."""

    scholar = models.ForeignKey(Scholar, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    # The key of the pack entry that it was copied from, if any.
    key = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta(Row.Meta):
        abstract = True

    def shown_on(self) -> Sequence[Row]:
        return (self.scholar,)


class Skill(Trait):
    class Origin(models.TextChoices):
        """M1's two kinds of starting Skill, and those that came later."""

        CLASS = "class"
        CUSTOM = "custom"
        LATER = "later"

    autosaved_fields = ("name",)

    origin = models.CharField(max_length=10, choices=Origin, default=Origin.LATER)
    die = models.PositiveSmallIntegerField(default=4)
    tags = models.JSONField(default=list)


class Flaw(Trait):
    autosaved_fields = ("name", "note")

    note = models.CharField(max_length=DESCRIPTION_LENGTH, blank=True)


class Talent(Trait):
    class Kind(models.TextChoices):
        ABILITY = "ability"
        MASTERY = "mastery"
        # Its key is the uid of the Spell.
        SPELL_MASTERY = "spell"
        PIGMENTATION = "pigmentation"

    autosaved_fields = ("note",)

    kind = models.CharField(max_length=12, choices=Kind)
    note = models.CharField(max_length=DESCRIPTION_LENGTH, blank=True)
    die = models.PositiveSmallIntegerField(default=0)
    stored_power = models.JSONField(null=True, blank=True)
    # The period in which a limited power was last used.
    used = models.CharField(max_length=30, blank=True)
    # An automatic ability that its holder has switched off.
    off = models.BooleanField(default=False)

    @property
    def power(self) -> Power:
        return _POWER.validate_python(self.stored_power)

    @staticmethod
    def stored(power: Power) -> Any:
        return _POWER.dump_python(power, mode="json", by_alias=True)


class Item(Trait):
    autosaved_fields = ("name", "note")

    note = models.CharField(max_length=200, blank=True)
    # A weapon's family, by name.
    family = models.CharField(max_length=NAME_LENGTH, blank=True)
    # F3: what a magic weapon adds, each die by its sides.
    damage_dice = models.JSONField(default=list)
    # The scene in which this is the perfect item for the job (rule E3).
    perfect_in = models.CharField(max_length=30, blank=True)


class Spell(Trait):
    autosaved_fields = ("name", "text")

    preparation = models.CharField(max_length=ELEMENT_LENGTH, blank=True)
    target = models.CharField(max_length=ELEMENT_LENGTH, blank=True)
    component = models.CharField(max_length=ELEMENT_LENGTH, blank=True)
    effect = models.CharField(max_length=ELEMENT_LENGTH, blank=True)
    text = models.CharField(max_length=ELEMENT_LENGTH, blank=True)
    harms = models.BooleanField(default=False)
    # The Stress that a Healing Spell clears. 0 means the caster's Competence.
    heals = models.PositiveSmallIntegerField(default=0)
    penalty = models.PositiveSmallIntegerField(default=0)

    @property
    def elements(self) -> Elements:
        return Elements(self.preparation, self.target, self.component, self.effect)


class Advance(Trait):
    """1 XP spent. Its `key` is the uid of the Skill or Talent that it made or raised."""

    buy = models.CharField(max_length=20)
