"""Imports of Markdown notes, and what each did to each page."""

from django.db import models
from django.utils import timezone

from campaigns.models.chronicle import Page
from rules.models import NAME_LENGTH, Row


class VaultImport(Row):
    """One run of an import. It is `removed` once it has been taken back."""

    class Stage(models.TextChoices):
        # Its new pages are being written, and nobody can see them.
        WRITING = "writing"
        # Its changes stand, and the index has yet to catch up with them.
        INDEXING = "indexing"
        DONE = "done"
        FAILED = "failed"

    STANDING = (Stage.INDEXING, Stage.DONE)
    RUNNING = (Stage.WRITING, Stage.INDEXING)

    # The name of the folder or the zip. Loose files have none.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WRITING)
    # When it last made progress.
    at = models.DateTimeField(default=timezone.now)
    percent = models.PositiveSmallIntegerField(default=0)
    # An `ImportReport`, once it is done.
    report = models.JSONField(default=dict)
    problem = models.TextField(blank=True)


class ImportedNote(Row):
    """A page that an import made or updated. Its copies of the page are None once erased."""

    vault_import = models.ForeignKey(VaultImport, models.CASCADE, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    path = models.TextField()
    # A long note is split into pages, which are numbered from 0.
    part = models.PositiveSmallIntegerField()
    is_new = models.BooleanField()
    # A `NoteContent`. The next import compares with it, to tell who changed what.
    in_vault = models.JSONField(null=True)
    # The `PageState` that it had, for taking the import back.
    before = models.JSONField(null=True)
    # The digest of what the import left on the page.
    after = models.CharField(max_length=32)
