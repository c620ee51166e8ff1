"""Models for Blood & Salt: sailors, their picks from the four lists, and their ties."""

from collections.abc import Sequence

from django.db import models

from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.models import NAME_LENGTH, UID_LENGTH, Card, Change, Row, Seat

QUESTION_LENGTH = 200
NOTES_LENGTH = 10_000
ANSWER_LENGTH = 1000


class Sailor(Row):
    class Fate(models.TextChoices):
        LOST = "lost", "lost at sea"
        ASHORE = "ashore", "put ashore"

    autosaved_fields = ("name", "notes")
    # They decide who is in the crew, and which sailors a player speaks as.
    shown_everywhere = frozenset({"name", "player", "fate", "removed"})

    name = models.CharField(max_length=NAME_LENGTH)
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    number = models.PositiveSmallIntegerField(null=True, blank=True)
    notes = models.TextField(max_length=NOTES_LENGTH, blank=True)
    # The uid of a Portrait.
    portrait = models.CharField(max_length=UID_LENGTH, blank=True)
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    # The 4d6 of rule Z7, one for each list in order. Empty if the player picks freely.
    list_dice = models.JSONField(default=list)
    # The uids of the cards of Help rolls made for this sailor's next roll.
    helped_by = models.JSONField(default=list)
    # The name of each condition that the GM has given, and whether it ends with the scene.
    conditions = models.JSONField(default=dict)
    has_rolled = models.BooleanField(default=False)
    # The revision of their latest roll, and whether its dice were real.
    rolled_at = models.PositiveBigIntegerField(default=0)
    own_dice = models.BooleanField(default=False)

    @property
    def named(self) -> Named:
        return Named(self.uid, self.name)

    @property
    def draft(self) -> bool:
        return self.number is None

    @property
    def about(self) -> str:
        return ""

    @property
    def stains(self) -> tuple[int, int]:
        return 0, 0

    def is_held_by(self, seat: Seat) -> bool:
        return self.player_id == seat.pk

    def is_playable_by(self, seat: Seat) -> bool:
        return seat.is_dean or self.is_held_by(seat)


class SailorPick(Row):
    """A sailor's choice from one list. The text is copied, since the GM may edit the list."""

    autosaved_fields = ("answer",)

    sailor = models.ForeignKey(Sailor, models.CASCADE, related_name="picks")
    place = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=NAME_LENGTH)
    text = models.CharField(max_length=NAME_LENGTH, blank=True)
    question = models.CharField(max_length=QUESTION_LENGTH, blank=True)
    answer = models.TextField(max_length=ANSWER_LENGTH, blank=True)

    class Meta(Row.Meta):
        ordering = ["place"]

    def shown_on(self) -> Sequence[Row]:
        return (self.sailor,)


class Tie(Row):
    autosaved_fields = ("answer",)

    sailor = models.ForeignKey(Sailor, models.CASCADE, related_name="+")
    other = models.ForeignKey(Sailor, models.CASCADE, related_name="+")
    question = models.CharField(max_length=QUESTION_LENGTH, blank=True)
    answer = models.TextField(max_length=ANSWER_LENGTH, blank=True)

    def shown_on(self) -> Sequence[Row]:
        return (self.sailor, self.other)

    def check_restored(self, undone: list[Change]) -> None:
        alike = Tie.objects.filter(sailor=self.sailor, other=self.other, removed=False)
        if not self.removed and alike.exclude(pk=self.pk).exists():
            raise Refusal(f"{self.sailor.name} has since made another tie to {self.other.name}.")


class BloodsaltAnswer(Row):
    """Marks a card whose BLOODSALT has been answered, so that the Chronicle can find it."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    session = models.PositiveIntegerField()
