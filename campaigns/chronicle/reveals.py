"""Revealing hidden pages to the table or to some players, and showing pages on the TV."""

from django.utils.text import get_text_list

from campaigns.chronicle.actions import merge_if_duplicate, move_history
from campaigns.chronicle.links import resolver_for
from campaigns.chronicle.markdown.link_syntax import links_in
from campaigns.chronicle.page_names import release_names, save_now
from campaigns.chronicle.permissions import page_for, writable_page
from campaigns.chronicle.pictures.attachments import seal_unnamed_attachments
from campaigns.chronicle.versions.actions import save_text_version
from campaigns.games.interface import game_of
from campaigns.models import Page
from rules.engine.refusal import Refusal
from rules.log.cards import Note
from rules.log.recording import Recording, find_players, recording, require_dean
from rules.models import Card, EditConflict, Offer, Seat, Undo

READ = "read"
ICON = "file-text"


def reveal_page(seat: Seat, uid: str, *player_uids: str) -> Page:
    """Reveal to everyone, unless players are named. The page's sealed text stays secret."""
    with recording(seat) as action:
        require_dean(seat)
        page = writable_page(seat, uid)
        if not page.hidden:
            raise Refusal("The table has that already.")
        if not player_uids:
            page = unhide(action, page)
            card = action.note(ICON, f"{seat.title} reveals {page.title}", undo=Undo.NOBODY)
            ask_to_read(action, card, page)
            return page
        players = find_players(action, player_uids)
        for player in players:
            if player.uid in page.confidants:
                raise Refusal(f"{player.name} has seen it already.")
        uids = [each.uid for each in players]
        seal_unnamed_attachments(page)
        action.touch(page, confidants=[*page.confidants, *uids])
        release_names(action, [page.title], page)
        names = get_text_list([each.name for each in players], "and")
        note = Note(ICON, f"{seat.title} shows {names} alone", (page.title,))
        card = action.open_card(note, undo=Undo.NOBODY, sealed=True, confidants=" ".join(uids))
        action.create_offers(card, *uids, kind=READ, about=page.uid)
        return page


def unhide(action: Recording, page: Page) -> Page:
    """Make a page public. Return it, or the public page of that name that it merged into."""
    # Its links to still hidden pages must not resolve to public pages that once had those names.
    links = resolver_for(action.seat, links_in(page.text), peek=True, public_text=False)
    hidden = [linked.title for linked in links.in_text(page.text) if linked.hidden]
    release_names(action, [page.title, *hidden])
    # Its versions and conflicts were written in secret, so move them to the sealed text's history.
    conflicts = EditConflict.objects.filter(table=action.table, row=page.uid)
    for conflict in conflicts:
        save_text_version(action, page.sealed, conflict.text)
    conflicts.delete()
    move_history(action, page, page.sealed)
    seal_unnamed_attachments(page)
    named_at = {page.title: [action.revision]}
    save_now(action, page, hidden=False, confidants=[], named_at=named_at)
    action.touch(page, session=action.table.session)
    action.close_offers(page.uid)
    return merge_if_duplicate(action, page)


def ask_to_read(action: Recording, card: Card, page: Page) -> None:
    players = Seat.objects.filter(table=action.table, removed=False, role=Seat.Role.PLAYER)
    action.create_offers(card, *(each.uid for each in players), kind=READ, about=page.uid)


def mark_read(seat: Seat, uid: str) -> None:
    """This runs whenever a page is drawn, so it takes the lock only if there is an Offer."""
    offers = Offer.objects.filter(
        table=seat.table_id, removed=False, kind=READ, about=uid, subject=seat.uid
    )
    if not offers.exists():
        return
    # Reload the Seat, so that reading uses neither the request's idempotency key nor its limit.
    with recording(Seat.objects.get(pk=seat.pk)) as action:
        for offer in offers.all():
            action.touch(offer, removed=True)


def show_on_tv(seat: Seat, uid: str) -> None:
    """Show a public page or inquiry. With no uid, the TV goes back to the log."""
    with recording(seat) as action:
        require_dean(seat)
        if uid and not game_of(action.table).shows_on_tv(action.table, uid):
            page = page_for(seat, uid, peek=True)
            if not page.is_public:
                raise Refusal("The TV shows only what the whole table may see. Reveal it first.")
        action.touch(action.table, on_show=uid, shown_at=action.revision)
