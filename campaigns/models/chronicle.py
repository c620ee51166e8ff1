"""The Chronicle's pages and their history, figures at a session's end, and boundaries."""

from django.db import models
from django.utils import timezone

from rules.models import NAME_LENGTH, UID_LENGTH, Row, Seat, Table
from sheets.models.people import Person

TEXT_LENGTH = 20_000
PICTURE_SIZE, MAP_SIZE = (1600, 1600), (4096, 4096)
FILE_NAME_LENGTH = 200
BOUNDARY_LENGTH = 200


class Page(Row):
    """A page of the Chronicle. A deleted one is `removed`, and can be restored."""

    class Kind(models.TextChoices):
        PERSON = "person"
        BEAST = "beast"
        PLACE = "place"
        CLUE = "clue"
        NOTE = "note"
        HANDOUT = "handout"
        RECAP = "recap"
        PREMISE = "premise"
        # The table's own house rules, which join the rules reference.
        RULINGS = "rulings"

    # A public page of one of these kinds is the one page of a Person.
    BEINGS = (Kind.PERSON, Kind.BEAST)
    autosaved_fields = ("text",)

    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=NAME_LENGTH)
    # A [[link]] to any of these still leads here.
    former_titles = models.JSONField(default=list)
    # Each title that it has had, with the revisions at which it took it. Read it through `names`.
    named_at = models.JSONField(default=dict)
    text = models.TextField(max_length=TEXT_LENGTH, blank=True)
    # The uid of a Picture.
    picture = models.CharField(max_length=UID_LENGTH, blank=True)
    # Its labels, which are the Dean's until shown. Read them through `campaigns.chronicle.labels`.
    # The last two map each text to whether it is shown.
    folder = models.TextField(blank=True)
    folder_shown = models.BooleanField(default=False)
    tags = models.JSONField(default=dict)
    aliases = models.JSONField(default=dict)
    person = models.ForeignKey(Person, models.CASCADE, null=True, blank=True, related_name="+")
    # The session in which it was written or, for a recap, the session that it covers.
    session = models.PositiveIntegerField(default=0)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    # For its author alone, and not even for the Dean.
    private = models.BooleanField(default=False)
    # In the Dean's prep. Of the players, only the Seats whose uids are in `confidants` see it.
    hidden = models.BooleanField(default=False)
    confidants = models.JSONField(default=list)
    # The uid of the page that it was merged into. It is then a stub: removed, private, authorless.
    joined_to = models.CharField(max_length=UID_LENGTH, blank=True)
    # The revision of its last autosave, and the last at which it changed each topic that panels
    # follow. See `campaigns.chronicle.topics`.
    typed_at = models.PositiveBigIntegerField(default=0)
    topic_revisions = models.JSONField(default=dict)

    class Meta(Row.Meta):
        indexes = [
            models.Index(fields=["table", "revision"]),
            models.Index(fields=["table", "kind", "session", "revision"]),
        ]

    @property
    def is_public(self) -> bool:
        return not (self.hidden or self.private)

    @property
    def names(self) -> dict[str, list[int]]:
        """`named_at`, with revision 0 for titles from before that column existed."""
        return {name: [0] for name in (*self.former_titles, self.title)} | dict(self.named_at)


class SealedHalf(Row):
    """A Page's sealed text, which only the Dean sees."""

    autosaved_fields = ("text",)

    page = models.OneToOneField(Page, models.CASCADE, related_name="sealed")
    text = models.TextField(max_length=TEXT_LENGTH, blank=True)


class Picture(Row):
    image = models.BinaryField()
    # Of the imported file that it was made from, so that a second import need not decode it.
    digest = models.CharField(max_length=32, blank=True)


class Attachment(Row):
    """A picture that one text can show, as ![[name]]. Of two with one name, the newer counts."""

    # The uid of a Page or a SealedHalf.
    row = models.CharField(max_length=UID_LENGTH)
    name = models.CharField(max_length=FILE_NAME_LENGTH)
    # The uid of a Picture.
    picture = models.CharField(max_length=UID_LENGTH)

    class Meta(Row.Meta):
        indexes = [models.Index(fields=["table", "row"])]


class PageVersion(models.Model):
    """An earlier text or picture of a page."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    # The uid of a Page or a SealedHalf.
    row = models.CharField(max_length=UID_LENGTH)
    text = models.TextField()
    # The uid of a Picture.
    picture = models.CharField(max_length=UID_LENGTH, blank=True)
    changed_by = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["table", "row"])]

    def __str__(self) -> str:
        return self.text


class SessionEnd(Row):
    """The Scholars' figures at the end of a session, for the charts."""

    number = models.PositiveIntegerField()
    # By Scholar's uid: Stress, Blood Stain and Ink Stain, counting Marks and Pigmentations.
    tracks = models.JSONField(default=dict)

    class Meta(Row.Meta):
        ordering = ["number"]


class Boundary(Row):
    """A subject that the table avoids. It stores no author and no time (rule Z8)."""

    class Kind(models.TextChoices):
        LINE = "line", "Never in the game"
        VEIL = "veil", "Only off the page"

    kind = models.CharField(max_length=4, choices=Kind)
    text = models.CharField(max_length=BOUNDARY_LENGTH)
