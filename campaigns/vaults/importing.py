"""Importing a vault, whole or not at all: it is staged unseen, and then one action shows it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from django.utils import timezone

from campaigns.chronicle.maps.actions import MAX_PINS
from campaigns.models import (
    Attachment,
    ImportedNote,
    Page,
    PageSearchEntry,
    PageVersion,
    Pin,
    VaultImport,
)
from campaigns.vaults.bulk_writes import store_states, version_of
from campaigns.vaults.contents import ImportReport, Remark, digest_with_readers
from campaigns.vaults.planning import ImportPlan, plan_import
from campaigns.vaults.reading.files import Vault
from campaigns.vaults.staging import (
    INTERRUPTED,
    Stager,
    abandon,
    attachments_for,
    finish_indexing,
    pages_of,
    settle_stalled_imports,
)
from campaigns.vaults.updating import PageUpdate, update_for
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import NAME_LENGTH, Seat
from rules.scheduling import give_way

Stage = VaultImport.Stage


def import_vault(
    seat: Seat, vault: Vault, *, update_shown: bool = False, pause: Callable[[], None] = give_way
) -> ImportReport:
    """With `update_shown` it also updates the words that players can already read."""
    require_dean(seat)
    imports = VaultImport.objects.filter(table=seat.table_id)
    settle_stalled_imports(imports)
    standing = imports.filter(stage__in=VaultImport.STANDING).count()
    plan = plan_import(seat, vault)
    run = _begin(seat, vault.name, standing)
    try:
        stager = Stager(run, plan, pause)
        stager.write_pictures()
        stager.write_pages()
        report = _show(seat, run, plan, stager, update_shown=update_shown)
    except BaseException as error:
        abandon(run, error.reason if isinstance(error, Refusal) else INTERRUPTED)
        raise
    finish_indexing(run)
    return report


def _begin(seat: Seat, name: str, standing: int) -> VaultImport:
    """`standing` is how many imports the plan took into account."""
    imports = VaultImport.objects.filter(table=seat.table_id)
    with recording(seat) as action:
        require_dean(seat)
        if imports.exclude(stage=Stage.FAILED).count() != standing:
            raise Refusal("Another import is under way at this table. Wait for it to end.")
        run = action.create_unlogged(VaultImport(name=name[:NAME_LENGTH]))
    # The request's key has been used, and would make the last step look like a repeat.
    seat.idempotency_key = ""
    return run


def _show(
    seat: Seat, run: VaultImport, plan: ImportPlan, stager: Stager, *, update_shown: bool
) -> ImportReport:
    pages = Page.objects.select_related("sealed").filter(table=seat.table_id)
    merged = partial(update_for, pictures=stager.pictures, update_shown=update_shown)
    updates = {}
    # Merging is slow, so under the lock it is done again only for what has changed meanwhile.
    for planned in plan.changed:
        give_way()
        assert planned.earlier
        updates[planned.earlier.page.pk] = merged(planned, planned.earlier.page)
    with recording(seat) as action:
        require_dean(seat)
        if not VaultImport.objects.filter(pk=run.pk, stage=Stage.WRITING).exists():
            raise Refusal(INTERRUPTED)
        report = plan.report()
        for pk, page in pages.in_bulk(updates).items():
            update = updates[pk]
            if page.removed:
                del updates[pk]
            elif digest_with_readers(page) != update.digest_before:
                updates[pk] = merged(update.planned, page)
        report["updated"] = _apply(action, run, list(updates.values()), stager)
        report["remarks"] += [
            Remark(path=each.planned.note.path, why=each.remark)
            for each in updates.values()
            if each.remark
        ]
        _show_new_pages(action, run)
        _add_pins(action, plan, stager)
        action.touch(run, stage=Stage.INDEXING, report=report, at=timezone.now())
    return report


def _show_new_pages(action: Recording, run: VaultImport) -> None:
    new = pages_of(run, is_new=True)
    shown = {"removed": False, "private": False, "author_id": action.seat.pk}
    PageSearchEntry.objects.filter(page__in=new).update(**shown)
    new.update(revision=action.revision, **shown)
    # One touch tells every page to look for the rest.
    if first := new.first():
        action.touch(first)


def _apply(action: Recording, run: VaultImport, updates: list[PageUpdate], stager: Stager) -> int:
    """Return how many pages have changed."""
    stored = Attachment.objects.filter(table=action.table).values_list("row", "name", "picture")
    attached = {(row, name.casefold()): picture for row, name, picture in stored}
    attachments, set_aside, notes, changed = [], [], [], []
    for update in updates:
        page, planned = update.page, update.planned
        new = [
            each
            for each in attachments_for(page, update.in_vault, stager.pictures)
            if attached.get((each.row, each.name.casefold())) != each.picture
        ]
        attachments += new
        set_aside += [version_of(action, page.sealed, text=text) for text in update.set_aside]
        if new or update.after != update.before:
            changed.append((page, update.after))
        note = ImportedNote(table=action.table, vault_import=run, page=page, is_new=False)
        note.path, note.part = planned.note.path, planned.part
        note.in_vault, note.before = update.in_vault, update.before
        note.after = digest_with_readers(page, update.after)
        notes.append(note)
    # Taking the import back finds its attachments by their revision.
    for attachment in attachments:
        attachment.revision = action.revision
    Attachment.objects.bulk_create(attachments)
    PageVersion.objects.bulk_create(set_aside)
    ImportedNote.objects.bulk_create(notes)
    store_states(action, changed)
    return len(changed)


def _add_pins(action: Recording, plan: ImportPlan, stager: Stager) -> None:
    pinned = Counter[str]()
    for pin in sorted(plan.pins, key=lambda each: (each.place, each.x, each.y)):
        picture, place = stager.pictures.get(pin.picture), stager.pages.get(pin.place)
        if picture and place and pinned[picture] < MAX_PINS:
            pinned[picture] += 1
            action.create_unlogged(Pin(picture=picture, place=place, x=pin.x, y=pin.y))
