"""Models of the log: cards, entries, changes, Offers, edit conflicts and the search index."""

from collections.abc import Collection, Sequence

from django.db import models
from django.db.models import Q
from django.utils import timezone

from rules.db.prepared_queries import prepared
from rules.models.table import ANY_DEAN, NAME_LENGTH, UID_LENGTH, Row, Seat, Table

PAYLOAD_VERSION = 1


class Card(Row):
    """One item in the log: a group of entries and their current state. Undo sets `removed`."""

    autosaved_fields = ("words",)

    kind = models.CharField(max_length=20)
    state = models.JSONField()
    # Its place in the log: the revision at which it was made or, if it was sealed, revealed.
    position = models.PositiveBigIntegerField()
    # The revision at which the TV was last asked to show it. The highest is the roll on show.
    spotlit = models.PositiveBigIntegerField(null=True, blank=True)
    subject = models.CharField(max_length=UID_LENGTH, blank=True)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # A sealed card is for the Deans and its confidants alone: Seats' uids, with spaces between.
    sealed = models.BooleanField(default=False)
    confidants = models.TextField(blank=True)
    words = models.TextField("The story", max_length=1000, blank=True)
    # The session that was running, or had last ended, and the scene's name.
    session = models.PositiveIntegerField(default=0)
    scene_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Whether someone has marked it for the recap.
    kept = models.BooleanField(default=False)

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.UniqueConstraint(fields=["table", "position"], name="card_position"),
        ]
        indexes = [
            models.Index(fields=["table", "revision"]),
            models.Index(fields=["table", "spotlit"]),
            models.Index(fields=["table", "subject", "kind", "position"]),
            models.Index(fields=["table", "position"], condition=Q(sealed=True), name="seals"),
        ]

    def counts_as(self, fields: Collection[str]) -> str:
        """Apart from its row in the log, an open post shows only in the scene."""
        is_open_post = self.kind == "remark" and not self.sealed
        return "campaigns.scene" if is_open_post else super().counts_as(fields)


class CardSearchEntry(models.Model):
    """A card's public, searchable text, in a row small enough to scan a long log quickly."""

    card = models.OneToOneField(Card, models.CASCADE, primary_key=True, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    position = models.PositiveBigIntegerField()
    session = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    result = models.CharField(max_length=20, blank=True)
    kept = models.BooleanField(default=False)
    # False once it is undone, and while it is sealed.
    stands = models.BooleanField(default=True)
    # The uids of everyone involved, separated by spaces.
    involves = models.TextField(blank=True)
    folded = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["table", "position"]),
            models.Index(fields=["table", "session"]),
        ]

    def __str__(self) -> str:
        return self.folded


class Offer(Row):
    """A question that waits for someone's answer. Answering it sets `removed`."""

    # `subject`, who must answer, is a Scholar's uid, a Seat's uid, or this.
    DEAN = ANY_DEAN

    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    subject = models.CharField(max_length=UID_LENGTH)
    # Distinguishes several questions that one card asks of one subject.
    kind = models.CharField(max_length=12, blank=True)
    # The uid of what it concerns, where the card does not say.
    about = models.CharField(max_length=UID_LENGTH, blank=True)

    class Meta(Row.Meta):
        indexes = [models.Index(fields=["table"], condition=Q(removed=False), name="open_offers")]

    def shown_on(self) -> Sequence[Row]:
        return (self.card,)


class EditConflict(Row):
    """The words that were overwritten when two writers replaced the same passage at once."""

    row = models.CharField(max_length=UID_LENGTH)
    field = models.CharField(max_length=30)
    # The whole text as it was saved, and as it would be with the other words. With no `base`,
    # `text` is compared with whatever the field holds now.
    base = models.TextField(null=True, blank=True)  # noqa: DJ001
    text = models.TextField()
    # The writer whose words were kept.
    writer = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")


class RecentEdits(models.Model):
    """The positions, without the words, of the latest edits to one text field."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    row = models.CharField(max_length=UID_LENGTH)
    field = models.CharField(max_length=30)
    saves = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "row", "field"], name="one_trail")]

    def __str__(self) -> str:
        return f"{self.row} {self.field}"


class Undo(models.TextChoices):
    """Who may undo an entry."""

    AUTHOR = "author"
    DEAN = "dean"
    NOBODY = "nobody"


class Entry(models.Model):
    """The log's record of one action. It is never rewritten."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    revision = models.PositiveBigIntegerField()
    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    subject = models.CharField(max_length=UID_LENGTH, blank=True)
    summary = models.TextField()
    payload = models.JSONField()
    version = models.PositiveSmallIntegerField(default=PAYLOAD_VERSION)
    undo = models.CharField(max_length=10, choices=Undo)
    undoes = models.ManyToManyField("self", symmetrical=False, related_name="undone_by")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["table", "revision"], name="entry_revision")]

    def __str__(self) -> str:
        return self.summary

    @property
    def undone(self) -> bool:
        return bool(_undoing(self.pk))


@prepared
def _undoing(entry: int) -> models.QuerySet[Entry]:
    return Entry.objects.filter(undoes=entry).only("pk")[:1]


class Change(models.Model):
    """What an entry did to one row, for undo. Foreign keys are stored as uids."""

    class Kind(models.TextChoices):
        MADE = "made"
        SET = "set"
        USED = "used"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=4, choices=Kind)
    model = models.CharField(max_length=40)
    row = models.CharField(max_length=UID_LENGTH)
    field = models.CharField(max_length=30, blank=True)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["row", "entry"]),
            # A Scholar has a Change for every roll, and most questions are about a rarer field.
            models.Index(fields=["row", "field", "entry"], name="changes_by_field"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.model} {self.row} {self.field}"
