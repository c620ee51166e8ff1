"""The Chronicle's index. `campaigns.chronicle.index.page_index` derives every row from a Page."""

from django.db import models

from campaigns.models.chronicle import Page
from rules.models import Table


class PageSearchEntry(models.Model):
    """What filters and orders a search, in a row small enough to read for every match."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="entry")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    # Named as on a Page, so that `visible_to` filters either, and `labels` reads either.
    kind = models.CharField(max_length=10, default="")
    title = models.TextField(default="")
    folder = models.TextField(default="")
    folder_shown = models.BooleanField(default=False)
    tags = models.JSONField(default=dict)
    aliases = models.JSONField(default=dict)
    removed = models.BooleanField()
    private = models.BooleanField()
    hidden = models.BooleanField()
    author_id = models.BigIntegerField(null=True)
    confidants = models.JSONField()
    title_length = models.PositiveIntegerField()
    title_words = models.TextField()
    excerpt = models.TextField()

    def __str__(self) -> str:
        return self.title_words


class PageWords(models.Model):
    """The distinct words of a page, folded for search. `trigram_index` indexes them."""

    entry = models.OneToOneField(
        PageSearchEntry, models.CASCADE, primary_key=True, related_name="words"
    )
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    # The words of the page's names and text, and of its sealed text.
    unsealed = models.TextField()
    sealed = models.TextField()

    def __str__(self) -> str:
        return self.unsealed


class PageName(models.Model):
    """The `lookup_key` of a name or alias that a page has, or of a name that it once had."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    key = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["table", "key"])]

    def __str__(self) -> str:
        return self.key


class PageLink(models.Model):
    """A link as written, and the `lookup_key` of a name in it. Its target depends on the reader."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    key = models.TextField()
    name = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["table", "key", "page", "name"])]

    def __str__(self) -> str:
        return self.name
