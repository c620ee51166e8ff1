"""A Table, its Seats and its log."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from rules.engine.claims import Limit
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.engine.switches import Switches
from rules.prepared import prepared
from rules.terms import INK, TERMS, Terms

UID_LENGTH = 12
NAME_LENGTH = 60
PAYLOAD_VERSION = 1


def new_uid() -> str:
    return get_random_string(UID_LENGTH, "abcdefghijkmnpqrstuvwxyz23456789")


class Table(models.Model):
    uid = models.CharField(max_length=UID_LENGTH, unique=True, default=new_uid)
    made_at = models.DateTimeField(default=timezone.now)
    game = models.CharField(max_length=10, default=INK.key)
    revision = models.PositiveBigIntegerField(default=0)
    # The last revision that changed the Table itself or a Seat, which any page may show.
    rearranged = models.PositiveBigIntegerField(default=0)
    house_rules = models.JSONField(default=dict)
    paused = models.BooleanField(default=False)

    # The three clocks. The Dean moves them; real time never does.
    session = models.PositiveIntegerField(default=0)
    in_session = models.BooleanField(default=False)
    day = models.PositiveIntegerField(default=1)
    hours = models.PositiveIntegerField(default=0)
    scene = models.PositiveIntegerField(default=1)
    scene_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # The revision at which the last session ended.
    closed_at = models.PositiveBigIntegerField(default=0)
    # The uid of what the Dean last put on the TV, and at which revision. A newer roll replaces it.
    on_show = models.CharField(max_length=UID_LENGTH, blank=True)
    shown_at = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.uid

    @property
    def terms(self) -> Terms:
        return TERMS[self.game]

    @property
    def switches(self) -> Switches:
        return Switches(**self.house_rules)

    @property
    def periods(self) -> tuple[str, ...]:
        return tuple(map(self.period, Limit))

    def period(self, limit: Limit) -> str:
        """Names the present session, day or scene, for what may be done once in each."""
        return f"{limit}-{getattr(self, limit)}"


class PackCopy(models.Model):
    """A Table's content. Its newest copy is in force, and the others can be brought back."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    content = models.TextField()
    # What made this copy.
    summary = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"A pack of {self.table}"


class Row(models.Model):
    """Something in play. It has a lasting name, and removing it only hides it."""

    # The text fields that save as they are typed, outside the log.
    prose: ClassVar[tuple[str, ...]] = ()

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    uid = models.CharField(max_length=UID_LENGTH, default=new_uid)
    removed = models.BooleanField(default=False)
    revision = models.PositiveBigIntegerField(default=0)

    objects: ClassVar[models.Manager[Any]]

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["table", "uid"], name="%(class)s_uid")]

    def __str__(self) -> str:
        return self.uid

    def shown_on(self) -> "Sequence[Row]":
        """The rows that must be drawn again when this one changes."""
        return ()

    def check_restored(self, undone: "list[Change]") -> None:
        """Raise a Refusal if undoing these changes would leave the row in an impossible state."""

    def drawn_afresh(self, undone: "list[Change]", dice: Dice) -> dict[str, Any]:
        """New values for any secret that the undone entry had given away."""
        return {}


class Seat(Row):
    class Role(models.TextChoices):
        DEAN = "dean"
        PLAYER = "player"
        SCREEN = "screen"

    role = models.CharField(max_length=10, choices=Role)
    name = models.CharField(max_length=NAME_LENGTH)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    # The key of the tap being served, by which a repeated request is known. Not stored.
    tap = ""
    # Whether its actions count against a rate limit, as those from a browser do. Not stored.
    is_paced = False

    class Meta(Row.Meta):
        ordering = ["pk"]
        constraints = [
            *Row.Meta.constraints,
            models.UniqueConstraint(
                fields=["table", "user"], condition=Q(removed=False), name="one_seat_each"
            ),
        ]

    @property
    def is_dean(self) -> bool:
        return self.role == self.Role.DEAN

    @property
    def is_screen(self) -> bool:
        return self.role == self.Role.SCREEN

    @property
    def addresses(self) -> frozenset[str]:
        """The subjects of Offers that are made to this Seat and not to a character."""
        return frozenset({self.uid, Offer.DEAN} if self.is_dean else {self.uid})

    @property
    def title(self) -> str:
        """What the log calls whoever sits here."""
        return f"The {self.table.terms.dean}" if self.is_dean else self.name

    @property
    def role_name(self) -> str:
        return self.table.terms.dean if self.is_dean else self.role.capitalize()

    def check_restored(self, undone: "list[Change]") -> None:
        others = Seat.objects.filter(table=self.table_id, removed=False).exclude(pk=self.pk)
        if self.user_id and others.filter(user=self.user_id).exists():
            raise Refusal(f"{self.name} has since taken another seat.")
        if not self.is_dean and not others.filter(role=self.Role.DEAN).exists():
            raise Refusal(f"The table would be left with no {self.table.terms.dean}.")


class Card(Row):
    """The entries that belong together, and where they stand now. Undone, it is `removed`."""

    prose = ("words",)

    kind = models.CharField(max_length=20)
    state = models.JSONField()
    # The revision at which it joined the log. A revealed card joins afresh.
    position = models.PositiveBigIntegerField()
    # The revision at which its dice last asked for the table's attention.
    spotlit = models.PositiveBigIntegerField(null=True, blank=True)
    subject = models.CharField(max_length=UID_LENGTH, blank=True)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # A sealed card is for the Deans and its confidant alone.
    sealed = models.BooleanField(default=False)
    confidant = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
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


class IndexLine(models.Model):
    """A card as the players may know it, in a row narrow enough to scan a long log."""

    card = models.OneToOneField(Card, models.CASCADE, primary_key=True, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    position = models.PositiveBigIntegerField()
    session = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    result = models.CharField(max_length=20, blank=True)
    kept = models.BooleanField(default=False)
    # False once it is undone, and while it is sealed.
    stands = models.BooleanField(default=True)
    # The uids of whoever is in it.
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
    """An answer that is owed. Once given, it is `removed`."""

    # The subject is a Scholar's uid, a Seat's, or this for whichever Dean comes first.
    DEAN = "dean"

    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    subject = models.CharField(max_length=UID_LENGTH)
    # Tells apart the answers that one card can ask of one subject.
    kind = models.CharField(max_length=12, blank=True)
    # The uid of what it concerns, where the card does not say.
    about = models.CharField(max_length=UID_LENGTH, blank=True)

    class Meta(Row.Meta):
        indexes = [models.Index(fields=["table"], condition=Q(removed=False), name="open_offers")]

    def shown_on(self) -> Sequence[Row]:
        return (self.card,)


class Rival(Row):
    """Prose that was overwritten by someone who had not seen it."""

    row = models.CharField(max_length=UID_LENGTH)
    field = models.CharField(max_length=30)
    text = models.TextField()


class Entry(models.Model):
    """One action. It is never rewritten."""

    class Undo(models.TextChoices):
        AUTHOR = "author"
        DEAN = "dean"
        NOBODY = "nobody"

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


class Receipt(models.Model):
    """A tap that has been acted on, whether or not it made an entry."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    tap = models.CharField(max_length=64)
    card = models.ForeignKey(Card, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "tap"], name="receipt_tap")]

    def __str__(self) -> str:
        return self.tap


class Pace(models.Model):
    """How often someone has done a thing, in a window that began with the first time."""

    who = models.CharField(max_length=80, primary_key=True)
    times = models.PositiveIntegerField()
    # In Unix time.
    until = models.BigIntegerField()

    def __str__(self) -> str:
        return self.who


class Change(models.Model):
    """What an entry did to one row. Other rows are named by their uid."""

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
        indexes = [models.Index(fields=["row", "entry"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.model} {self.row} {self.field}"
