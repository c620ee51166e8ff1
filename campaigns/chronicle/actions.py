"""Creating, changing, merging, deleting and restoring Chronicle pages, all outside undo."""

from collections.abc import Mapping
from typing import IO, Any

from django.db import connection
from django.dispatch import receiver

from campaigns.chronicle.index.page_index import pages_named
from campaigns.chronicle.maps.page_changes import move_pins, take_off_tv_if_gone
from campaigns.chronicle.markdown.comments import escape_markers, refuse_comment, seal_comments
from campaigns.chronicle.markdown.task_lines import with_task_ticked
from campaigns.chronicle.page_names import release_names, save_now, set_title
from campaigns.chronicle.permissions import (
    PLAYER_WRITABLE_KINDS,
    follow_merge,
    may_write,
    public_namesake,
    versions_for,
    visible_pages_titled,
    writable_page,
)
from campaigns.chronicle.versions.actions import save_picture_version, save_text_version
from campaigns.files.quota import require_room
from campaigns.models import Attachment, Page, PageVersion, Picture, Pin, SealedHalf
from campaigns.models.chronicle import MAP_SIZE, PICTURE_SIZE, TEXT_LENGTH
from campaigns.sessions.recaps import is_edited_by_dean, recaps_of
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean, row_created
from rules.log.search_index import name_key
from rules.models import EditConflict, Offer, Row, Seat, Undo
from rules.pictures import convert_upload
from rules.text.actions import store_text
from rules.text.diff import edits_between
from sheets.models.people import Person
from sheets.people import find_person

MAX_PAGES = 2000


@receiver(row_created, sender=Person)
def create_person_page(action: Recording, row: Person, **_: Any) -> None:
    """Give a page to each person who is first named in a Debt or a fight."""
    kind = Page.Kind.BEAST if row.is_beast else Page.Kind.PERSON
    page = _claim_title(action, Page(kind=kind, title=row.name, person=row))
    action.create(SealedHalf(page=action.create(page)))
    # If this person was created before and then undone, recover what was written about them.
    for other in pages_named(action.table.pk, [row.name]):
        is_undone = other.person is not None and other.person.removed
        if is_undone and not other.private and name_key(other.title) == name_key(row.name):
            _merge(action, other, page)


def get_or_create_page(seat: Seat, kind: Page.Kind, title: str, *, private: bool = False) -> Page:
    """Reuse a page with the same kind, name and readers. The Dean's new pages start hidden."""
    with recording(seat) as action:
        refuse_comment(seat, title, "q")
        if kind not in PLAYER_WRITABLE_KINDS:
            require_dean(seat)
        hidden = seat.is_dean and not private
        for page in visible_pages_titled(seat, title, peek=True):
            alike = (page.kind, page.private, page.hidden) == (kind, private, hidden)
            if alike and not page.confidants:
                return page
        page = new_page(action, kind, title, private=private, hidden=hidden)
        require_room_for_page(action)
        return merge_if_duplicate(action, page) if page.is_public else page


def require_room_for_page(action: Recording) -> None:
    """Call it after adding one, so that a refusal rolls that back."""
    pages = Page.objects.filter(table=action.table, removed=False)
    # A player must not learn from the limit how much the Dean has hidden.
    if (pages if action.seat.is_dean else pages.filter(hidden=False)).count() > MAX_PAGES:
        raise Refusal(f"A Chronicle holds at most {MAX_PAGES:,} pages.")
    require_room(action.table)


def create_logged_page(action: Recording, kind: Page.Kind, title: str, text: str) -> None:
    """A public page that an undo deletes again. It can still be restored."""
    text, sealed = seal_comments(text, "")
    page = action.create(_claim_title(action, Page(kind=kind, title=title, text=text)))
    action.create(SealedHalf(page=page, text=sealed))
    require_room_for_page(action)


def new_page(
    action: Recording, kind: Page.Kind, title: str, sealed: str = "", **fields: Any
) -> Page:
    page = _claim_title(action, Page(kind=kind, title=title, author=action.seat, **fields))
    if not page.private:
        page.text, sealed = seal_comments(page.text, sealed)
    action.create_unlogged(SealedHalf(page=action.create_unlogged(page), text=sealed))
    return page


def merge_if_duplicate(action: Recording, page: Page) -> Page:
    """Call it when a page becomes public. Return the page, or the one that it merged into."""
    if namesake := public_namesake(page):
        return _merge(action, page, namesake)
    if page.kind in Page.BEINGS:
        person = find_person(action.table, page.title)
        new = Person(name=page.title, is_beast=page.kind == Page.Kind.BEAST)
        save_now(action, page, person=person or action.create_unlogged(new))
    return page


def move_history(action: Recording, half: Page | SealedHalf, to: Page | SealedHalf) -> None:
    for model in (PageVersion, EditConflict):
        model.objects.filter(table=action.table, row=half.uid).update(row=to.uid)


def update_in_bulk(
    action: Recording, model: Any, names: list[str], values: Mapping[int, Mapping[str, Any]]
) -> None:
    """Set these fields, by primary key. `bulk_update` would hold the lock several times as long."""
    fields, quote = [model._meta.get_field(name) for name in names], connection.ops.quote_name
    columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    sql = f"UPDATE {quote(model._meta.db_table)} SET {columns}, revision = %s WHERE id = %s"
    parameters = [
        [*(f.get_db_prep_save(row[f.name], connection) for f in fields), action.revision, pk]
        for pk, row in values.items()
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, parameters)


def rename_page(seat: Seat, uid: str, title: str) -> None:
    with recording(seat) as action:
        page = writable_page(seat, uid)
        refuse_comment(seat, title, "name")
        if not page.hidden and _is_title_taken(seat, page, title):
            raise Refusal(f"Another page has that name, so this is still {page.title}.")
        set_title(action, page, title)
        if page.person:
            action.touch(page.person, name=title, former_names=page.former_titles)
            action.touch(action.table)


def tick_task(seat: Seat, uid: str, task: str, *, done: bool, sealed: bool = False) -> None:
    """It counts as typing, so that it merges with whoever is writing on the page."""
    with recording(seat) as action:
        page = writable_page(seat, uid)
        if sealed:
            require_dean(seat)
        half = page.sealed if sealed else page
        text = with_task_ticked(half.text, task, done=done)
        if text is None:
            raise Refusal("That task has just been reworded, so the tap was not counted.")
        store_text(action, half, "text", text, edits_between(half.text, text))


def delete_page(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        page = writable_page(seat, uid)
        if page.kind == Page.Kind.PREMISE:
            raise Refusal("The premise stays. Its words can be cleared.")
        action.touch(page, removed=True)
        take_off_tv_if_gone(action, page)
        for offer in Offer.objects.filter(table=action.table, about=page.uid, removed=False):
            action.touch(offer, removed=True)
        # Log it, because the Dean's sealed text is deleted with the page.
        if not (seat.is_dean or page.private):
            title = f"{seat.title} deletes a page"
            action.note("trash-2", title, page.title, "It is under Deleted", undo=Undo.NOBODY)


def restore_page(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        page = writable_page(seat, uid, removed=None)
        if not page.removed:
            return
        release_names(action, [page.title], page)
        for part in (page, page.sealed, page.person):
            if part:
                save_now(action, part, removed=False)
        if page.kind == Page.Kind.RECAP:
            merge_duplicate_recaps(action, page)


def merge_duplicate_recaps(action: Recording, recap: Page) -> None:
    """Merge the duplicate recaps that older releases made. Text that the Dean edited wins."""
    for other in recaps_of(action.table, recap.session).exclude(pk=recap.pk):
        if is_edited_by_dean(other) and not is_edited_by_dean(recap):
            save_text_version(action, recap, recap.text)
            save_now(action, recap, text=other.text)
        elif is_edited_by_dean(other) or is_edited_by_dean(recap):
            save_text_version(action, recap, other.text)
        save_now(action, other, text="")
        _merge(action, other, recap)


def picture_size(kind: str) -> tuple[int, int]:
    """Any picture but a portrait may be a map."""
    return PICTURE_SIZE if kind in Page.BEINGS else MAP_SIZE


def set_picture(seat: Seat, uid: str, upload: IO[bytes] | None) -> None:
    # Decode before taking the table's lock, since a large photograph is slow.
    size = picture_size(writable_page(seat, uid).kind)
    image = convert_upload(upload, size, crop=False) if upload else None
    with recording(seat) as action:
        page = writable_page(seat, uid)
        save_picture_version(action, page)
        picture = action.create_unlogged(Picture(image=image)).uid if image else ""
        # A map is usually replaced by a newer drawing of itself, so its pins come along.
        if picture:
            pins = Pin.objects.filter(table=action.table, picture=page.picture, removed=False)
            for x, y, place in pins.values_list("x", "y", "place"):
                action.create_unlogged(Pin(picture=picture, x=x, y=y, place_id=place))
        action.touch(page, picture=picture)
        take_off_tv_if_gone(action, page)
        if image:
            require_room(action.table)


def restore_version(seat: Seat, uid: str, number: int) -> None:
    with recording(seat) as action:
        page = writable_page(seat, uid)
        version = get_version(action, page, number)
        if version.picture:
            version.delete()
            save_picture_version(action, page)
            action.touch(page, picture=version.picture)
            take_off_tv_if_gone(action, page)
            return
        half = page if version.row == page.uid else page.sealed
        if half.text != version.text:
            save_text_version(action, half, half.text)
            is_shared = half is page and not page.private
            action.touch(half, text=escape_markers(version.text) if is_shared else version.text)
            require_room(action.table, writing=True)


def get_version(action: Recording, page: Page, number: int) -> PageVersion:
    version = versions_for(action.seat, page).filter(pk=number).first()
    if version is None:
        raise Refusal("There is no such version.")
    return version


def writable_row(action: Recording, uid: str) -> Row | None:
    """The Page or SealedHalf that the Seat may write in, even if just deleted or merged."""
    found: Page | None = Page.objects.filter(table=action.table, uid=uid).first()
    if found is None:
        half = SealedHalf.objects.filter(table=action.table, uid=uid).select_related("page").first()
        found = half.page if half else None
    if found is None or not may_write(action.seat, page := follow_merge(found)):
        return None
    if found.uid != uid:
        return page.sealed if action.seat.is_dean and not page.private else None
    return page


def _is_title_taken(seat: Seat, page: Page, title: str) -> bool:
    """Whether another page has the title. Pages that already share a name may keep it."""
    if name_key(title) == name_key(page.title):
        return False
    alike = visible_pages_titled(seat, title, peek=page.private)
    return any(
        each.private == page.private and not (each.hidden and seat.is_dean) for each in alike
    )


def _claim_title(action: Recording, page: Page) -> Page:
    release_names(action, [page.title], page)
    page.named_at, page.session = {page.title: [action.revision]}, action.table.session
    return page


def _merge(action: Recording, page: Page, into: Page) -> Page:
    for kept, added in ((into, page), (into.sealed, page.sealed)):
        # `rewrite_links` may have changed the stored text since this was loaded.
        for half in (kept, added):
            half.refresh_from_db(fields=["text"])
        text = "\n\n".join(filter(None, dict.fromkeys((kept.text, added.text))))
        if len(text) > TEXT_LENGTH:
            raise Refusal(
                f"The table has a page on {into.title}, and the two are too long to join. "
                "Shorten or rename one."
            )
        save_now(action, kept, text=text)
    if page.picture:
        save_picture_version(action, into)
    save_now(action, into, removed=False, picture=page.picture or into.picture)
    if page.folder and not into.folder:
        save_now(action, into, folder=page.folder, folder_shown=page.folder_shown)
    save_now(action, into, tags=page.tags | into.tags, aliases=page.aliases | into.aliases)
    take_off_tv_if_gone(action, into)
    move_pins(action, page, into)
    _leave_stub(action, page, into)
    return into


def _leave_stub(action: Recording, page: Page, into: Page) -> None:
    """Empty a merged page and point it at `into`, so that late saves still arrive there."""
    for half, kept in ((page, into), (page.sealed, into.sealed)):
        move_history(action, half, kept)
        Attachment.objects.filter(table=action.table, row=half.uid).update(row=kept.uid)
    Page.objects.filter(table=action.table, joined_to=page.uid).update(joined_to=into.uid)
    save_now(action, page.sealed, text="")
    save_now(action, page, text="", picture="", person=None, joined_to=into.uid)
    save_now(action, page, removed=True, private=True, author=None)
