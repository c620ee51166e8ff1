"""Importing a vault, whole or not at all: it is staged unseen, and then one action shows it."""

from collections import Counter
from collections.abc import Callable

from django.utils import timezone

from campaigns.chronicle.maps.actions import MAX_PINS
from campaigns.chronicle.pictures.display import attachments_of
from campaigns.chronicle.versions.actions import save_picture_version, save_text_version
from campaigns.models import ImportedNote, Page, PageSearchEntry, Pin, SealedHalf, VaultImport
from campaigns.vaults.contents import ImportReport, PageState, Remark, digest_of, state_of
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
from campaigns.vaults.updating import PageUpdate, is_read_by_players, update_for
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import NAME_LENGTH, Seat
from rules.scheduling import give_way

Stage = VaultImport.Stage


def import_vault(
    seat: Seat, vault: Vault, *, update_shown: bool = False, pause: Callable[[], None] = give_way
) -> ImportReport:
    """With `update_shown` it also updates the words that players can already read."""
    run = _begin(seat, vault.name)
    try:
        plan = plan_import(seat, vault)
        stager = Stager(run, plan, pause)
        stager.write_pictures()
        stager.write_pages()
        report = _show(seat, run, plan, stager, update_shown=update_shown)
    except BaseException as error:
        abandon(run, error.reason if isinstance(error, Refusal) else INTERRUPTED)
        raise
    finish_indexing(run)
    return report


def _begin(seat: Seat, name: str) -> VaultImport:
    imports = VaultImport.objects.filter(table=seat.table_id)
    settle_stalled_imports(imports)
    with recording(seat) as action:
        require_dean(seat)
        if imports.filter(stage=Stage.WRITING).exists():
            raise Refusal("Another import is under way at this table. Wait for it to end.")
        run = action.create_unlogged(VaultImport(name=name[:NAME_LENGTH]))
    # The request's key has been used, and would make the last step look like a repeat.
    seat.idempotency_key = ""
    return run


def _show(
    seat: Seat, run: VaultImport, plan: ImportPlan, stager: Stager, *, update_shown: bool
) -> ImportReport:
    pages = Page.objects.select_related("sealed").filter(table=seat.table_id)
    updates = {}
    # Merging is slow, so under the lock it is done again only for what has changed meanwhile.
    for planned in plan.changed:
        give_way()
        assert planned.earlier
        page = planned.earlier.page
        updates[page.pk] = update_for(planned, page, stager.pictures, update_shown=update_shown)
    with recording(seat) as action:
        require_dean(seat)
        if not VaultImport.objects.filter(pk=run.pk, stage=Stage.WRITING).exists():
            raise Refusal(INTERRUPTED)
        report = plan.report()
        for pk, page in pages.in_bulk(updates).items():
            update = updates[pk]
            is_stale = state_of(page) != update.before
            if is_stale or is_read_by_players(page) != is_read_by_players(update.page):
                update = update_for(
                    update.planned, page, stager.pictures, update_shown=update_shown
                )
            if page.removed or not _apply(action, run, update, stager):
                report["updated"] -= 1
            if update.remark:
                report["remarks"].append(Remark(path=update.planned.note.path, why=update.remark))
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


def _apply(action: Recording, run: VaultImport, update: PageUpdate, stager: Stager) -> bool:
    """Return whether the page has changed."""
    page, planned = update.page, update.planned
    for text in update.set_aside:
        save_text_version(action, page.sealed, text)
    attached = {half.uid: attachments_of(half) for half in (page, page.sealed)}
    attachments = [
        each
        for each in attachments_for(page, update.in_vault, stager.pictures)
        if attached[each.row].get(each.name.casefold()) != each.picture
    ]
    for attachment in attachments:
        action.create_unlogged(attachment)
    if has_changed := bool(attachments) or update.after != update.before:
        store_state(action, page, update.after)
    note = ImportedNote(vault_import=run, page=page, path=planned.note.path, part=planned.part)
    note.is_new, note.in_vault, note.before = False, update.in_vault, update.before
    note.after = digest_of(update.after, page.title)
    action.create_unlogged(note)
    return has_changed


def store_state(action: Recording, page: Page, state: PageState) -> None:
    """Keep what it replaces as earlier versions. The caller indexes the page afterwards."""
    for half, text in ((page, state["text"]), (page.sealed, state["sealed"])):
        if half.text != text:
            save_text_version(action, half, half.text)
    if page.picture != state["picture"]:
        save_picture_version(action, page)
    fields = {name: value for name, value in state.items() if name != "sealed"}
    halves: dict[Page | SealedHalf, dict[str, object]] = {
        page: fields,
        page.sealed: {"text": state["sealed"]},
    }
    for half, values in halves.items():
        # Not `touch` alone, which would index each page while the table is locked.
        if values := {name: it for name, it in values.items() if getattr(half, name) != it}:
            type(half).objects.filter(pk=half.pk).update(**values)
        if values or half is page:
            action.touch(half)


def _add_pins(action: Recording, plan: ImportPlan, stager: Stager) -> None:
    pinned = Counter[str]()
    for pin in sorted(plan.pins, key=lambda each: (each.place, each.x, each.y)):
        picture, place = stager.pictures.get(pin.picture), stager.pages.get(pin.place)
        if picture and place and pinned[picture] < MAX_PINS:
            pinned[picture] += 1
            action.create_unlogged(Pin(picture=picture, place=place, x=pin.x, y=pin.y))
