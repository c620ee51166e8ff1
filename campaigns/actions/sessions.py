"""Starting and ending a session, drafting its recap, and session zero's boundaries."""

from campaigns.actions.chronicle import keep_one_recap
from campaigns.actions.naming import save_now
from campaigns.actions.revealing import READ, ask_to_read
from campaigns.actions.versions import keep_text
from campaigns.chronicle import recaps
from campaigns.files.records.table import MOST_SESSIONS
from campaigns.games import game_of
from campaigns.models import Boundary, Page, SealedHalf
from rules.actions.table import close_session, open_session
from rules.engine.refusal import Refusal
from rules.models import Card, Offer, Seat
from rules.recording import Recording, recording, require_dean

MOST_BOUNDARIES = 100


def start(seat: Seat) -> Page | None:
    """Return the previous session's recap, if there is one."""
    with recording(seat) as entry:
        open_session(entry)
        if entry.table.session > MOST_SESSIONS:
            raise Refusal(f"A campaign has at most {MOST_SESSIONS:,} sessions.")
        card = game_of(entry.table).after_opening(entry)
        if recap := recaps.latest_recap(entry.table):
            unread = Offer.objects.filter(table=entry.table, removed=False, kind=READ)
            old = Page.objects.filter(table=entry.table, kind=Page.Kind.RECAP).values("uid")
            entry.close_offers(*unread.filter(about__in=old).values_list("about", flat=True))
            ask_to_read(entry, card, recap)
            entry.set(entry.table, on_show=recap.uid, shown_at=entry.revision)
        return recap


def end(seat: Seat, award: int = 0) -> Page:
    with recording(seat) as entry:
        table = entry.table
        close_session(entry)
        game_of(table).after_closing(entry, award)
        return _draft_recap(entry)


def _draft_recap(entry: Recording) -> Page:
    """If the session's end was undone once, its recap exists, and the Dean's edits are kept."""
    table = entry.table
    text, recap = recaps.draft(table), recaps.recaps_of(table, table.session).last()
    if recap is None:
        title = f"Session {table.session}"
        recap = Page(kind=Page.Kind.RECAP, title=title, text=text, session=table.session)
        entry.create(SealedHalf(page=entry.create(recap)))
        return recap
    for half in (recap, recap.sealed):
        entry.set(half, removed=False)
    keep_one_recap(entry, recap)
    if not recaps.is_reworded(recap):
        save_now(entry, recap, text=text)
    elif text != recap.text:
        keep_text(entry, recap, text)
    return recap


def keep(seat: Seat, card_uid: str, *, kept: bool) -> Card:
    with recording(seat) as entry:
        card = entry.find(Card, card_uid, "card")
        if card.sealed:
            raise Refusal("That card is no longer in play.")
        entry.touch(card, kept=kept)
        return card


def add_boundary(seat: Seat, kind: Boundary.Kind, text: str) -> None:
    """Not logged, so that nothing records who added it (rule Z8)."""
    with recording(seat) as entry:
        if Boundary.objects.filter(table=entry.table, removed=False).count() >= MOST_BOUNDARIES:
            raise Refusal(f"There is room for {MOST_BOUNDARIES} boundaries.", "text")
        entry.create_unlogged(Boundary(kind=kind, text=text))
        entry.touch(entry.table)


def remove_boundary(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        entry.touch(entry.find(Boundary, uid, "boundary"), removed=True)
        entry.touch(entry.table)
