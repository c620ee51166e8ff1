"""Saving a page's earlier texts and pictures, and limiting how many are kept."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.files.quota import require_room
from campaigns.models import Attachment, Page, PageVersion, Picture, Pin, SealedHalf, VaultImport
from rules.db.transactions import write_transaction
from rules.log.recording import Recording
from rules.models import Table
from rules.text import recent_edits
from rules.text.diff import TextEdit, common_prefix_length, common_suffix_length

# A writer's saves make one version in each interval, and one for each large deletion.
VERSION_INTERVAL = timedelta(minutes=5)
LARGE_DELETION = 40
MAX_TEXT_VERSIONS, MAX_PICTURE_VERSIONS = 100, 20
NEWEST_ALWAYS_KEPT = 10
PICTURE_LIFETIME = timedelta(days=30)


def save_version_if_due(
    action: Recording, half: Page | SealedHalf, new_text: str, edits: Sequence[TextEdit] = ()
) -> None:
    """Call it before a save, with the text that is about to be stored, and the edits if known."""
    if half.text == new_text:
        return
    since = timezone.now() - VERSION_INTERVAL
    recent = _text_versions(action, half).filter(changed_by=action.seat, at__gt=since)
    is_large_deletion = not new_text or _deleted_length(half.text, new_text) >= LARGE_DELETION
    if is_large_deletion or not recent.exists() or _deletes_unsaved_words(action, half, edits):
        save_text_version(action, half, half.text)
        if new_text:
            require_room(action.table, writing=True)


def save_text_version(action: Recording, half: Page | SealedHalf, text: str) -> None:
    if text:
        versions = _text_versions(action, half)
        versions.create(table=action.table, row=half.uid, text=text, changed_by=action.seat)
        _prune(versions, MAX_TEXT_VERSIONS)


def save_picture_version(action: Recording, page: Page) -> None:
    """Call it before the page's picture is replaced or taken down."""
    if not page.picture:
        return
    versions = PageVersion.objects.filter(table=action.table, row=page.uid).exclude(picture="")
    versions.create(table=action.table, row=page.uid, picture=page.picture, changed_by=action.seat)
    pictures = list(versions.values_list("picture", flat=True))
    _prune(versions, MAX_PICTURE_VERSIONS)
    _unused_pictures(action.table.pk).filter(uid__in=pictures).delete()


def delete_unused_pictures(table: int) -> None:
    _unused_pictures(table).delete()
    kept = Picture.objects.filter(table=table).values("uid")
    Pin.objects.filter(table=table).exclude(picture__in=kept).delete()


def delete_expired_pictures() -> None:
    """At every table, delete the pictures that were taken down too long ago to be brought back."""
    for table in list(Picture.objects.order_by().values_list("table", flat=True).distinct()):
        with write_transaction():
            # The table's lock keeps out an action that is bringing one of them back.
            Table.objects.select_for_update().filter(pk=table).first()
            old = PageVersion.objects.filter(table=table, at__lt=timezone.now() - PICTURE_LIFETIME)
            old.exclude(picture="").delete()
            delete_unused_pictures(table)


def _unused_pictures(table: int) -> QuerySet[Picture]:
    pictures: QuerySet[Picture] = Picture.objects.filter(table=table)
    # An import stores its pictures before the pages that show them.
    if VaultImport.objects.filter(table=table, stage=VaultImport.Stage.WRITING).exists():
        return pictures.none()
    for model in (Page, PageVersion, Attachment):
        pictures = pictures.exclude(uid__in=model.objects.filter(table=table).values("picture"))
    return pictures


def _text_versions(action: Recording, half: Page | SealedHalf) -> QuerySet[PageVersion]:
    return PageVersion.objects.filter(table=action.table, row=half.uid, picture="")


def _prune(versions: QuerySet[PageVersion], most: int) -> None:
    """Delete those made soonest after another, so that the rest are well spread over time."""
    made = list(versions.order_by("pk").values_list("pk", "at"))
    if len(made) > most:
        older = pairwise(made[:-NEWEST_ALWAYS_KEPT])
        gaps = sorted((at - earlier, pk) for (_, earlier), (pk, at) in older)
        versions.filter(pk__in=[pk for _, pk in gaps[: len(made) - most]]).delete()


def _deleted_length(before: str, after: str) -> int:
    """How many characters of `before` lie between the start and end that it shares with `after`."""
    same = common_prefix_length(before, after)
    return len(before) - same - common_suffix_length(before[same:], after[same:])


def _deletes_unsaved_words(
    action: Recording, half: Page | SealedHalf, edits: Sequence[TextEdit]
) -> bool:
    """Holding Backspace can delete another writer's sentence in saves too small for a version."""
    cuts = recent_edits.deletions_of_others_text(half, "text", edits, action.seat)
    newest = _text_versions(action, half).order_by("pk").last() if cuts else None
    passages = (half.text[max(cut.start - LARGE_DELETION, 0) : cut.end] for cut in cuts)
    return any(not newest or each not in newest.text for each in passages)
