"""A Table, its pack and its Seats."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from rules.engine.claims import Limit
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.engine.switches import Switches
from rules.names import passes_as_dean
from rules.terms import INK, TERMS, Terms

if TYPE_CHECKING:
    from rules.models.log import Change

UID_LENGTH = 12
NAME_LENGTH = 60
DESCRIPTION_LENGTH = 1000
# The subject of an Offer that is made to whichever Dean comes first.
ANY_DEAN = "dean"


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
        # Left to itself, PostgreSQL changes the order whenever it changes its plan.
        ordering = ["pk"]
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
    # What that tap's person was looking at, as a `rules.seen.Seen`, if it says. Not stored.
    seen: Any = None
    # Whether its actions count against a rate limit, as those from a browser do. Not stored.
    is_paced = False

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.UniqueConstraint(
                fields=["table", "user"], condition=Q(removed=False), name="one_seat_each"
            ),
        ]

    @property
    def is_dean(self) -> bool:
        return self.role == self.Role.DEAN

    def oversees(self, player: int | None) -> bool:
        """Whether it is a Dean's, looking at what another Seat plays."""
        return self.is_dean and player not in (None, self.pk)

    @property
    def is_screen(self) -> bool:
        return self.role == self.Role.SCREEN

    @property
    def addresses(self) -> frozenset[str]:
        """The subjects of Offers that are made to this Seat and not to a character."""
        return frozenset({self.uid, ANY_DEAN} if self.is_dean else {self.uid})

    @property
    def title(self) -> str:
        """What the log calls whoever sits here."""
        if self.is_dean:
            return f"The {self.table.terms.dean}"
        # Joining refuses such a name, but a former Dean, an old table or a file may have one.
        return f"A player called “{self.name}”" if passes_as_dean(self.name) else self.name

    @property
    def role_name(self) -> str:
        return self.table.terms.dean if self.is_dean else self.role.capitalize()

    def other_deans(self) -> "models.QuerySet[Seat]":
        """Only those at which someone sits: an empty Seat cannot let anyone back in."""
        deans = Seat.objects.filter(table=self.table_id, role=self.Role.DEAN, removed=False)
        return deans.exclude(pk=self.pk).exclude(user=None)

    def check_restored(self, undone: "list[Change]") -> None:
        others = Seat.objects.filter(table=self.table_id, removed=False).exclude(pk=self.pk)
        if self.user_id and others.filter(user=self.user_id).exists():
            raise Refusal(f"{self.name} has since taken another seat.")
        is_demoted = not self.is_dean and any(change.field == "role" for change in undone)
        if is_demoted and not self.other_deans().exists():
            raise Refusal(f"The table would be left with no {self.table.terms.dean}.")
