"""Showing the Dean's prep to the table, to one player, or on the TV."""

from campaigns.actions.chronicle import made_public, own_page
from campaigns.chronicle.pages import page_for
from campaigns.models import Inquiry, Page, Version
from rules.cards import Note
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Offer, Rival, Seat
from rules.recording import Recording, recording, require_dean

READ = "read"
ICON = "file-text"


def reveal(seat: Seat, uid: str, player_uid: str = "") -> Page:
    """To everyone, unless a player is named. The sealed half stays sealed."""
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
        note = Note(ICON, f"{seat.title} shows {player.name} alone", (page.title,))
        card = entry.open_card(note, undo=Entry.Undo.NOBODY, sealed=True, confidant=player)
        entry.offer(card, player.uid, kind=READ, about=page.uid)
        return page


def unhide(entry: Recording, page: Page) -> Page:
    """Its drafts were written in secret, so they go under the seal."""
    public = made_public(entry, page)
    for model in (Version, Rival):
        drafts = model.objects.filter(table=entry.table, row__in=(page.uid, page.sealed.uid))
        drafts.update(row=public.sealed.uid)
    entry.touch(page, hidden=False, confidants=[], session=entry.table.session)
    entry.close_offers(page.uid)
    return public


def ask_to_read(entry: Recording, card: Card, page: Page) -> None:
    players = Seat.objects.filter(table=entry.table, removed=False, role=Seat.Role.PLAYER)
    entry.offer(card, *(each.uid for each in players), kind=READ, about=page.uid)


def mark_read(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        offers = Offer.objects.filter(table=entry.table, removed=False, kind=READ, about=uid)
        for offer in offers.filter(subject=seat.uid):
            entry.touch(offer, removed=True)


def show(seat: Seat, uid: str) -> None:
    """A page or an inquiry that the whole table knows. With no uid, the TV goes back to the log."""
    with recording(seat) as entry:
        require_dean(seat)
        inquiries = Inquiry.objects.filter(table=entry.table, removed=False, hidden=False)
        if uid and not inquiries.filter(uid=uid).exists():
            page = page_for(seat, uid, peek=True)
            if page.hidden or page.private:
                raise Refusal("The TV shows only what the whole table may see. Reveal it first.")
        entry.touch(entry.table, on_show=uid, shown_at=entry.revision)
