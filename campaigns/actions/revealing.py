"""Revealing the Dean's hidden pages to the table or to one player, and showing pages on the TV."""

from campaigns.actions.chronicle import made_public, move_history, own_page
from campaigns.actions.naming import free_names, save_now
from campaigns.actions.versions import keep_text
from campaigns.chronicle.links import Links
from campaigns.chronicle.pages import page_for, pages_for
from campaigns.models import Inquiry, Page
from rules.cards import Note
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Offer, Rival, Seat
from rules.recording import Recording, recording, require_dean

READ = "read"
ICON = "file-text"


def reveal(seat: Seat, uid: str, player_uid: str = "") -> Page:
    """Reveal to everyone, unless a player is named. The page's sealed text stays secret."""
    with recording(seat) as entry:
        require_dean(seat)
        page = own_page(entry, uid)
        if not page.hidden:
            raise Refusal("The table has that already.")
        if not player_uid:
            page = unhide(entry, page)
            card = entry.note(ICON, f"{seat.title} reveals {page.title}", undo=Entry.Undo.NOBODY)
            ask_to_read(entry, card, page)
            return page
        player = entry.find(Seat, player_uid, "player")
        if player.role != Seat.Role.PLAYER or player.uid in page.confidants:
            raise Refusal(f"{player.name} cannot be shown that, or has seen it already.")
        entry.touch(page, confidants=[*page.confidants, player.uid])
        free_names(entry, [page.title], page)
        note = Note(ICON, f"{seat.title} shows {player.name} alone", (page.title,))
        card = entry.open_card(note, undo=Entry.Undo.NOBODY, sealed=True, confidant=player)
        entry.create_offers(card, player.uid, kind=READ, about=page.uid)
        return page


def unhide(entry: Recording, page: Page) -> Page:
    """Make a page public. Return it, or the public page of that name that it merged into."""
    # Its links to still hidden pages must not resolve to public pages that once had those names.
    links = Links(entry.table.uid, pages_for(entry.seat, peek=True), public_text=False)
    hidden = [linked.title for linked in links.in_text(page.text) if linked.hidden]
    free_names(entry, [page.title, *hidden])
    # Its versions and conflicts were written in secret, so move them to the sealed text's history.
    conflicts = Rival.objects.filter(table=entry.table, row=page.uid)
    for conflict in conflicts:
        keep_text(entry, page.sealed, conflict.text)
    conflicts.delete()
    move_history(entry, page, page.sealed)
    named_at = {page.title: [entry.revision]}
    save_now(entry, page, hidden=False, confidants=[], named_at=named_at)
    entry.touch(page, session=entry.table.session)
    entry.close_offers(page.uid)
    return made_public(entry, page)


def ask_to_read(entry: Recording, card: Card, page: Page) -> None:
    players = Seat.objects.filter(table=entry.table, removed=False, role=Seat.Role.PLAYER)
    entry.create_offers(card, *(each.uid for each in players), kind=READ, about=page.uid)


def mark_read(seat: Seat, uid: str) -> None:
    """This runs whenever a page is drawn, so it takes the lock only if there is an Offer."""
    offers = Offer.objects.filter(
        table=seat.table_id, removed=False, kind=READ, about=uid, subject=seat.uid
    )
    if not offers.exists():
        return
    # Reload the Seat, so that reading uses neither the request's idempotency key nor its limit.
    with recording(Seat.objects.get(pk=seat.pk)) as entry:
        for offer in offers.all():
            entry.touch(offer, removed=True)


def show(seat: Seat, uid: str) -> None:
    """Show a public page or inquiry. With no uid, the TV goes back to the log."""
    with recording(seat) as entry:
        require_dean(seat)
        inquiries = Inquiry.objects.filter(table=entry.table, removed=False, hidden=False)
        if uid and not inquiries.filter(uid=uid).exists():
            page = page_for(seat, uid, peek=True)
            if page.hidden or page.private:
                raise Refusal("The TV shows only what the whole table may see. Reveal it first.")
        entry.touch(entry.table, on_show=uid, shown_at=entry.revision)
