"""Starting and ending a session, drafting its recap, and session zero's boundaries."""

from campaigns.chronicle.actions import merge_duplicate_recaps
from campaigns.chronicle.page_names import save_now
from campaigns.chronicle.reveals import READ, ask_to_read
from campaigns.chronicle.versions.actions import save_text_version
from campaigns.files.records.table import MAX_SESSIONS
from campaigns.games.interface import game_of
from campaigns.models import Boundary, Page, SealedHalf
from campaigns.sessions import recaps
from campaigns.story.scenes.open_scenes import OpenScenes
from rules.db.transactions import read_snapshot
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import Card, Offer, Seat, Table

MAX_BOUNDARIES = 100


def start_session(seat: Seat) -> Page | None:
    """Return the previous session's recap, if there is one."""
    with recording(seat) as action:
        require_dean(seat)
        if action.table.in_session:
            raise Refusal(f"Session {action.table.session} has already begun.")
        action.set(action.table, session=action.table.session + 1, in_session=True)
        if action.table.session > MAX_SESSIONS:
            raise Refusal(f"A campaign has at most {MAX_SESSIONS:,} sessions.")
        renewed = OpenScenes(action.table).outside_fights()
        card = game_of(action.table).on_session_start(action, renewed)
        if recap := recaps.latest_recap(action.table):
            unread = Offer.objects.filter(table=action.table, removed=False, kind=READ)
            old = Page.objects.filter(table=action.table, kind=Page.Kind.RECAP).values("uid")
            action.close_offers(*unread.filter(about__in=old).values_list("about", flat=True))
            ask_to_read(action, card, recap)
            action.set(action.table, on_show=recap.uid, shown_at=action.revision)
        return recap


def end_session(seat: Seat, award: int = 0) -> Page:
    # A long session takes a while to read, so draft its recap before taking the lock.
    with read_snapshot():
        drafted_from = Table.objects.get(pk=seat.table_id)
        text = recaps.draft_recap_text(drafted_from)
    with recording(seat) as action:
        require_dean(seat)
        if not action.table.in_session:
            raise Refusal("No session is running.")
        action.set(action.table, in_session=False, closed_at=action.revision)
        game_of(action.table).on_session_end(action, award)
        if action.table.revision != drafted_from.revision:
            text = recaps.draft_recap_text(action.table)
        return _save_recap(action, text)


def set_kept_for_recap(seat: Seat, card_uid: str, *, kept: bool) -> Card:
    with recording(seat) as action:
        card = action.find(Card, card_uid, "card")
        if card.sealed:
            raise Refusal("That card is no longer in play.")
        action.touch(card, kept=kept)
        return card


def add_boundary(seat: Seat, kind: Boundary.Kind, text: str) -> None:
    """Not logged, so that nothing records who added it (rule Z8)."""
    with recording(seat) as action:
        if Boundary.objects.filter(table=action.table, removed=False).count() >= MAX_BOUNDARIES:
            raise Refusal(f"There is room for {MAX_BOUNDARIES} boundaries.", "text")
        action.create_unlogged(Boundary(kind=kind, text=text))
        action.touch(action.table)


def remove_boundary(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        action.touch(action.find(Boundary, uid, "boundary"), removed=True)
        action.touch(action.table)


def _save_recap(action: Recording, text: str) -> Page:
    """If the session's end was undone once, its recap exists, and the Dean's edits are kept."""
    table = action.table
    recap = recaps.recaps_of(table, table.session).last()
    if recap is None:
        title = f"Session {table.session}"
        recap = Page(kind=Page.Kind.RECAP, title=title, text=text, session=table.session)
        action.create(SealedHalf(page=action.create(recap)))
        return recap
    for half in (recap, recap.sealed):
        action.set(half, removed=False)
    merge_duplicate_recaps(action, recap)
    if not recaps.is_edited_by_dean(recap):
        save_now(action, recap, text=text)
    elif text != recap.text:
        save_text_version(action, recap, text)
    return recap
