"""Saving a page's earlier texts and pictures, and limiting how many are kept."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.files.storage import require_room
from campaigns.models import Page, Picture, SealedHalf, Version
from rules import text_trail
from rules.models import Table
from rules.recording import Recording
from rules.text_diff import Edit, same_end, same_start
from rules.transactions import writing

# A writer's saves make one version in each interval, and one for each large deletion.
ONE_SITTING = timedelta(minutes=5)
LARGE_CUT = 40
MOST_TEXTS, MOST_PICTURES = 100, 20
NEWEST_SPARED = 10
PICTURE_LIFETIME = timedelta(days=30)


def keep_version(
    entry: Recording, half: Page | SealedHalf, new_text: str, edits: Sequence[Edit] = ()
) -> None:
    """Call it before a save, with the text that is about to be stored, and the edits if known."""
    if half.text == new_text:
        return
    own = _text_versions(entry, half).filter(
        changed_by=entry.seat, at__gt=timezone.now() - ONE_SITTING
    )
    is_due = not new_text or not own.exists() or _deleted_length(half.text, new_text) >= LARGE_CUT
    if is_due or _deletes_unsaved_words(entry, half, edits):
        keep_text(entry, half, half.text)
        if new_text:
            require_room(entry.table, writing=True)


def _deletes_unsaved_words(
    entry: Recording, half: Page | SealedHalf, edits: Sequence[Edit]
) -> bool:
    """Holding Backspace can delete another writer's sentence in saves too small for a version."""
    cuts = text_trail.cuts_into_others(half, "text", edits, entry.seat)
    newest = _text_versions(entry, half).order_by("pk").last() if cuts else None
    passages = (half.text[max(cut.start - LARGE_CUT, 0) : cut.end] for cut in cuts)
    return any(not newest or each not in newest.text for each in passages)


def keep_text(entry: Recording, half: Page | SealedHalf, text: str) -> None:
    if text:
        Version.objects.create(table=entry.table, row=half.uid, text=text, changed_by=entry.seat)
        _prune(_text_versions(entry, half), MOST_TEXTS)


def keep_picture(entry: Recording, page: Page) -> None:
    """Call it before the page's picture is replaced or taken down."""
    if not page.picture:
        return
    versions = Version.objects.filter(table=entry.table, row=page.uid).exclude(picture="")
    versions.create(table=entry.table, row=page.uid, picture=page.picture, changed_by=entry.seat)
    pictures = list(versions.values_list("picture", flat=True))
    _prune(versions, MOST_PICTURES)
    _unused_pictures(entry.table.pk).filter(uid__in=pictures).delete()


def delete_unused_pictures(table: int) -> None:
    _unused_pictures(table).delete()


def purge_pictures() -> None:
    """At every table, delete the pictures that were taken down too long ago to be brought back."""
    for table in list(Picture.objects.order_by().values_list("table", flat=True).distinct()):
        with writing():
            # The table's lock keeps out an action that is bringing one of them back.
            Table.objects.select_for_update().filter(pk=table).first()
            old = Version.objects.filter(table=table, at__lt=timezone.now() - PICTURE_LIFETIME)
            old.exclude(picture="").delete()
            delete_unused_pictures(table)


def _unused_pictures(table: int) -> QuerySet[Picture]:
    pictures: QuerySet[Picture] = Picture.objects.filter(table=table)
    for model in (Page, Version):
        pictures = pictures.exclude(uid__in=model.objects.filter(table=table).values("picture"))
    return pictures


def _text_versions(entry: Recording, half: Page | SealedHalf) -> QuerySet[Version]:
    return Version.objects.filter(table=entry.table, row=half.uid, picture="")


def _prune(versions: QuerySet[Version], most: int) -> None:
    """Delete those made soonest after another, so that the rest are well spread over time."""
    made = list(versions.order_by("pk").values_list("pk", "at"))
    if len(made) > most:
        older = pairwise(made[:-NEWEST_SPARED])
        gaps = sorted((at - earlier, pk) for (_, earlier), (pk, at) in older)
        versions.filter(pk__in=[pk for _, pk in gaps[: len(made) - most]]).delete()


def _deleted_length(before: str, after: str) -> int:
    """How many characters of `before` lie between the start and end that it shares with `after`."""
    same = same_start(before, after)
    return len(before) - same - same_end(before[same:], after[same:])
