"""The Dean's sealed notes on a character or a scene."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.games.interface import game_of
from campaigns.models import DeanNotes, PlanItem, Scene
from rules.log.recording import Recording, recording, require_dean
from rules.models import Seat, Table


def notes_on(seat: Seat, subject: str) -> DeanNotes:
    """Their row is made when they are first opened, since autosave needs one to write in."""
    require_dean(seat)
    found = DeanNotes.objects.filter(table=seat.table_id, subject=subject)
    if notes := found.first():
        return notes  # type: ignore[no-any-return]
    # Reload the Seat, so that reading uses neither the request's idempotency key nor its limit.
    with recording(Seat.objects.get(pk=seat.pk)) as action:
        return found.first() or action.create_unlogged(DeanNotes(subject=subject))


def writable_row(action: Recording, uid: str) -> DeanNotes | None:
    notes = DeanNotes.objects.filter(table=action.table, uid=uid)
    return notes.first() if action.seat.is_dean else None


def sealed_texts(table: Table) -> Iterator[tuple[str, str, str]]:
    """The address, name and words of each scene's prep and each character's notes."""
    notes = dict(DeanNotes.objects.filter(table=table).values_list("subject", "text"))
    items = list(PlanItem.objects.filter(table=table, removed=False).values_list("scene", "name"))
    for scene in Scene.objects.filter(table=table, removed=False):
        names = [name for pk, name in items if pk == scene.pk]
        unread = (scene.place, scene.words) if scene.stage == Scene.Stage.PREPARED else ()
        if unread or names or notes.get(scene.uid):
            title = scene.title or "A scene"
            words = "\n".join(filter(None, (*unread, notes.get(scene.uid), *names)))
            yield reverse("campaigns:planned", args=[table.uid, scene.uid]), title, words
    for each in game_of(table).characters([table.pk]):
        if text := notes.get(each.uid):
            yield reverse("campaigns:dean_notes", args=[table.uid, each.uid]), each.name, text
