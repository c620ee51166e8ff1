"""The Table, its pack versions, its Seats, and the base class of everything in play."""

from collections.abc import Collection, Sequence
from copy import copy
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.impersonation import passes_as_dean
from rules.terms import INK, TERMS, GameTerms

if TYPE_CHECKING:
    from rules.models.log import Change

UID_LENGTH = 12
NAME_LENGTH = 60
DESCRIPTION_LENGTH = 1000
# The subject of an Offer that is made to whichever Dean comes first.
ANY_DEAN = "dean"
# The key in `model_revisions` for the revision at which it began to be kept.
KNOWN_FROM = "*"


def new_uid() -> str:
    return get_random_string(UID_LENGTH, "abcdefghijkmnpqrstuvwxyz23456789")


@cache
def label_of(model: type[models.Model]) -> str:
    return model._meta.label_lower


class Table(models.Model):
    uid = models.CharField(max_length=UID_LENGTH, unique=True, default=new_uid)
    made_at = models.DateTimeField(default=timezone.now)
    game = models.CharField(max_length=10, default=INK.key)
    revision = models.PositiveBigIntegerField(default=0)
    # The last revision that changed what any region may show, such as the Table or a Seat.
    setup_revision = models.PositiveBigIntegerField(default=0)
    # By model label, the last revision that changed a row of it. Read it through `changed_since`.
    model_revisions = models.JSONField(default=dict)
    house_rules = models.JSONField(default=dict)
    paused = models.BooleanField(default=False)
    # Whether it has ever turned on an outside service. Until then an action looks for none.
    uses_outbox = models.BooleanField(default=False)

    # Game time: session, day and scene. Only the Dean advances them.
    session = models.PositiveIntegerField(default=0)
    in_session = models.BooleanField(default=False)
    day = models.PositiveIntegerField(default=1)
    hours = models.PositiveIntegerField(default=0)
    scene = models.PositiveIntegerField(default=1)
    scene_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # While the party is split, the uids of the characters who are not in the scene on screen.
    elsewhere = models.JSONField(default=list)
    # By character's uid, the value of `scene` for those whose own scene began earlier.
    earlier_scenes = models.JSONField(default=dict)
    # The revision at which the last session ended.
    closed_at = models.PositiveBigIntegerField(default=0)
    # The uid of what the Dean last put on the TV, and at which revision. A newer roll replaces it.
    on_show = models.CharField(max_length=UID_LENGTH, blank=True)
    shown_at = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.uid

    def changed_since(self, revision: int, *kinds: "type[Row]") -> bool:
        """Whether a row of these models, a Seat or the Table itself has changed."""
        known = self.model_revisions
        if max(self.setup_revision, known.get(KNOWN_FROM, self.revision)) > revision:
            return True
        return any(known.get(label_of(kind), 0) > revision for kind in kinds)

    def scene_of(self, character: str) -> int:
        """It changes when a scene ends for this character, and not when the Dean cuts away."""
        return int(self.earlier_scenes.get(character, self.scene))

    def members(self) -> "models.QuerySet[Seat]":
        """The Deans and the players."""
        return Seat.objects.filter(table=self, removed=False).exclude(role=Seat.Role.SCREEN)

    @property
    def terms(self) -> GameTerms:
        return TERMS[self.game]


class PackVersion(models.Model):
    """One version of a Table's content pack. The newest is in force; others can be restored."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    content = models.TextField()
    # A description of the change that made this version.
    summary = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"A pack of {self.table}"


class Row(models.Model):
    """The base of everything in play. It has a permanent `uid`, and removing it only hides it."""

    # Text fields that are saved as they are typed, with no log entry.
    autosaved_fields: ClassVar[tuple[str, ...]] = ()
    # Public fields that other rows' regions show too, so a change redraws every page whole.
    # So does making a row that has any.
    shown_everywhere: ClassVar[frozenset[str]] = frozenset()

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    uid = models.CharField(max_length=UID_LENGTH, default=new_uid)
    removed = models.BooleanField(default=False)
    revision = models.PositiveBigIntegerField(default=0)

    objects: ClassVar[models.Manager[Any]]

    class Meta:
        abstract = True
        # Without it, PostgreSQL's order changes with its query plan.
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "uid"], name="%(class)s_uid")]

    def __str__(self) -> str:
        return self.uid

    def shown_on(self) -> "Sequence[Row]":
        """The rows that must be drawn again when this one changes."""
        return ()

    def counts_as(self, fields: Collection[str]) -> str:
        """The label of the model whose regions show this change, or "" if no region does."""
        return label_of(type(self))

    def check_restored(self, undone: "list[Change]") -> None:
        """Raise a Refusal if undoing these changes would leave the row in an impossible state."""

    def rerolled_secrets(self, undone: "list[Change]", dice: Dice) -> dict[str, Any]:
        """New field values for any secret that the undone entry had revealed."""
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
    # The position in the log up to which it has read. It is no part of the game, and is not logged.
    read_to = models.PositiveBigIntegerField(default=0)

    # Not stored: the current request's Idempotency-Key, which identifies a repeat.
    idempotency_key = ""
    # Not stored: the `SeenRevision` of the page that sent the request, if it gave one.
    seen: Any = None
    # Not stored: True when acting for a browser's request, and not for a command or a demo.
    is_rate_limited = False
    # Not stored: True for a Dean whose browser has "Only I see this screen" on. Nothing needs Peek.
    sees_sealed = False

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

    def with_screen_covered(self) -> Self:
        """A copy that needs Peek, even if this browser's screen is private."""
        seat = copy(self)
        seat.sees_sealed = False
        return seat

    def oversees(self, player: int | None) -> bool:
        """Whether this is a Dean whose screen others can see, and `player` is some other Seat."""
        return self.is_dean and not self.sees_sealed and player not in (None, self.pk)

    @property
    def is_screen(self) -> bool:
        return self.role == self.Role.SCREEN

    @property
    def offer_subjects(self) -> frozenset[str]:
        """The subjects of Offers that are made to this Seat and not to a character."""
        return frozenset({self.uid, ANY_DEAN} if self.is_dean else {self.uid})

    @property
    def title(self) -> str:
        """What the log calls whoever sits here."""
        if self.is_dean:
            return f"The {self.table.terms.dean}"
        # Joining refuses names like "Dean", but a former Dean, an old table or a file may have one.
        return f"A player called “{self.name}”" if passes_as_dean(self.name) else self.name

    @property
    def role_name(self) -> str:
        return self.table.terms.dean if self.is_dean else self.role.capitalize()

    def other_deans(self) -> "models.QuerySet[Seat]":
        """Other Dean Seats that are occupied, since an empty one cannot let anyone back in."""
        deans = Seat.objects.filter(table=self.table_id, role=self.Role.DEAN, removed=False)
        return deans.exclude(pk=self.pk).exclude(user=None)

    def check_restored(self, undone: "list[Change]") -> None:
        others = Seat.objects.filter(table=self.table_id, removed=False).exclude(pk=self.pk)
        if self.user_id and others.filter(user=self.user_id).exists():
            raise Refusal(f"{self.name} has since taken another seat.")
        is_demoted = not self.is_dean and any(change.field == "role" for change in undone)
        if is_demoted and not self.other_deans().exists():
            raise Refusal(f"The table would be left with no {self.table.terms.dean}.")
