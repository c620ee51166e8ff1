"""The regions of the live pages that only Blood & Ink has."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.first_evening.steps import first_evening_region
from campaigns.inquiries.cards import ClueCard, GuessCard
from campaigns.inquiries.display import InquiryBoard, boards_for, inquiries_at
from campaigns.live.pages import Region, Viewer
from campaigns.live.snapshot import TableSnapshot, depends_on
from campaigns.models import Clock, Page, RejoinRequest
from campaigns.models.inquiries import Inquiry
from campaigns.story.regions import story_regions
from campaigns.table import tv
from campaigns.table.regions import (
    draw_spotlight,
    newest_roll_and_buttons,
    own_character,
    title,
    waiting,
)
from rules.db.prepared_queries import prepared
from rules.engine.ink.character import tokens
from rules.engine.ink.combat.turn_order import TurnOrder
from rules.log.cards import CardState, CardView
from rules.models import Card, Offer, Seat, Table
from rules.packs.ink.loading import pack_of
from rules.templatetags.fragments import NOTHING, fragment, long_cached_fragment
from rules.text.display import conflicts_at
from sheets.ink.debts.queries import debts_at
from sheets.ink.fights.display import FoeView, foe_for, turn_order
from sheets.ink.log.card_buttons import ButtonContext, RollButtons, buttons_on
from sheets.ink.log.pending_questions import questions_for, reactions_for
from sheets.ink.log.queries import FLASHBACK, is_amendable
from sheets.ink.party import Party
from sheets.ink.sheet import display
from sheets.models import Debt, Encounter, Flaw, Foe, Scholar

TURNS = "sheets/ink/fights/turns.html"


def sheet_of(snapshot: TableSnapshot, seat: Seat, scholar: Scholar) -> display.ScholarSheet | None:
    load = snapshot.load
    load(Party).prefetch_sheets()
    return display.sheet_for(seat, scholar, load(pack_of), load(debts_at), load(conflicts_at))


def card_buttons(snapshot: TableSnapshot, seat: Seat, card: Card, view: CardView) -> object:
    def can_amend(uid: str) -> bool:
        return snapshot.load(is_amendable, snapshot.card(uid))

    context = ButtonContext(seat, snapshot.load(Party), snapshot.open_offers, card, can_amend)
    return buttons_on(view.state, view, context)


@prepared
def _inquiries_since(table: int, since: int) -> QuerySet[Inquiry]:
    return Inquiry.objects.filter(table=table, revision__gt=since)


def _changed_inquiries(table: Table, since: int) -> list[Inquiry]:
    return _inquiries_since(table.pk, since)


def changed_uids(viewer: Viewer, since: int, is_news: bool) -> set[str]:
    uids = set()
    if viewer.table.changed_since(since, Inquiry):
        inquiries = viewer.snapshot.load(_changed_inquiries, since)
        uids = {each.uid for each in inquiries if viewer.seat.is_dean or not each.hidden}
    if is_news or uids:
        foes = [foe.uid for foe in viewer.snapshot.load(Party).foes if foe.revision > since]
        if foes:
            uids |= {"foes", *foes}
    return uids


def _spotlight(viewer: Viewer) -> SafeString:
    """Most players' cards differ only in who would Help, so the rest is drawn once for them all."""
    card, buttons = newest_roll_and_buttons(viewer)
    if not (isinstance(buttons, RollButtons) and buttons.helpers):
        return draw_spotlight(viewer, card, buttons)
    shared = draw_spotlight(viewer, card, replace(buttons, helpers=(), help_comes_later=True))
    own = fragment("sheets/ink/log/cards/test.html#help", card=card, helpers=buttons.helpers)
    return SafeString(shared.replace("<!--help-->", own))


def _waiting(viewer: Viewer) -> SafeString:
    snapshot, party = viewer.snapshot, viewer.snapshot.load(Party)
    reactions = reactions_for(viewer.seat, party, snapshot.newest_roll)
    return waiting(viewer, questions_for(viewer.seat, party, snapshot.open_offers, reactions))


def _companions(viewer: Viewer, since: int = -1) -> SafeString:
    template = f"campaigns/games/ink/{viewer.page.name}.html#companion"
    lines = (
        long_cached_fragment(
            template,
            table=viewer.table.uid,
            scholar=display.public_scholar(each),
            held=each.is_held_by(viewer.seat),
        )
        for each in viewer.snapshot.load(Party)
        if each.revision > since and each.uid != viewer.page.scholar
    )
    return SafeString("".join(lines))


@prepared
def _offers_since(table: int, since: int) -> QuerySet[Offer]:
    """Through their cards, which change with them and have an index by revision."""
    return Offer.objects.filter(card__table=table, card__revision__gt=since).only("subject")


@depends_on(Flaw, Debt)
def _flaws_and_debts(table: Table) -> dict[str, tuple[str, str]]:
    """By Scholar's uid, a line of each."""
    flaws, debts = defaultdict(list), defaultdict(list)
    for uid, name in Flaw.objects.filter(table=table, removed=False).values_list(
        "scholar__uid", "name"
    ):
        flaws[uid].append(name)
    for debt in debts_at(table):
        debts[debt.debtor.uid].append(f"Owes {debt.creditor.name}")
        debts[debt.creditor.uid].append(f"Owed by {debt.debtor.name}")
    return {uid: (", ".join(flaws[uid]), " · ".join(debts[uid])) for uid in {*flaws, *debts}}


def _party(viewer: Viewer, since: int = -1) -> SafeString:
    party, seats = viewer.snapshot.load(Party), viewer.snapshot.seats
    owing = {offer.subject for offer in viewer.snapshot.open_offers if offer.kind != FLASHBACK}
    asked = {offer.subject for offer in _offers_since(viewer.table.pk, since)} if since >= 0 else ()
    cards = (
        long_cached_fragment(
            "sheets/ink/sheet/summary.html",
            table=viewer.table.uid,
            scholar=display.scholar_summary(each, party.all_stats[each.uid], seats),
            owes=each.uid in owing,
            steering=viewer.snapshot.load(_flaws_and_debts).get(each.uid, ("", "")),
            is_elsewhere=each.uid in viewer.table.elsewhere,
        )
        for each in party
        if each.revision > since or each.uid in asked
    )
    return SafeString("".join(cards))


def _sheet(viewer: Viewer) -> SafeString:
    party = viewer.snapshot.load(Party)
    scholar = party.get(viewer.page.scholar)
    if scholar and (sheet := sheet_of(viewer.snapshot, viewer.seat, scholar)):
        return viewer.render("sheets/ink/sheet/sheet.html", sheet=sheet, dean=viewer.seat.is_dean)
    ready = display.ready_to_claim(party)
    return viewer.render("sheets/ink/making/new_scholar.html#ready", ready=ready)


def _tokens(viewer: Viewer) -> SafeString:
    held = tokens.held_by_dean(viewer.snapshot.load(Party).all_stats.values())
    return viewer.render("campaigns/games/ink/table.html#tokens", held=held)


@dataclass(frozen=True)
class _Fight:
    """What the turn strip shows to everyone on one kind of page. A long one is slow to work out."""

    order: TurnOrder
    foes: tuple[FoeView, ...]
    whose_turn: SafeString
    foes_seen: SafeString


def _fight(table: Table, party: Party, encounter: Encounter, uncovered: bool) -> _Fight:
    order = turn_order(party, encounter)
    foes = tuple(foe_for(foe, uncovered=uncovered) for foe in party.foes)
    whose_turn = fragment(f"{TURNS}#whose", order=order)
    return _Fight(order, foes, whose_turn, fragment(f"{TURNS}#foes", foes=foes))


def _turns(viewer: Viewer) -> SafeString:
    party, page = viewer.snapshot.load(Party), viewer.page
    if not (encounter := party.encounter):
        return NOTHING
    fight = viewer.snapshot.load(_fight, party, encounter, viewer.seat.sees_sealed)
    order, template = fight.order, f"{TURNS}#{page.name}"
    drawn = {"whose_turn": fight.whose_turn, "foes_seen": fight.foes_seen}
    if page.name == "play":
        me = next((each for each in order.up if each.key == page.scholar), None)
        return viewer.render(template, round=order.round, alone=bool(order.now), me=me, **drawn)
    opening = order.round == 1 and not any(each.acted_at for each in (*order.acted, *order.up))
    surprised = encounter.surprised
    return viewer.render(template, order=order, surprised=surprised, opening=opening, **drawn)


def _foes(viewer: Viewer) -> SafeString:
    party, template = viewer.snapshot.load(Party), "sheets/ink/fights/foes.html"
    if not party.encounter:
        return viewer.render(template, foes=(), up=())
    fight = viewer.snapshot.load(_fight, party, party.encounter, viewer.seat.sees_sealed)
    up = tuple(each.key for each in fight.order.up)
    return long_cached_fragment(template, table=viewer.table.uid, foes=fight.foes, up=up)


def _inquiries(viewer: Viewer) -> SafeString:
    seat, inquiries = viewer.seat, viewer.snapshot.load(inquiries_at)
    return viewer.render(
        "campaigns/inquiries/boards.html",
        boards=boards_for(seat, inquiries),
        prepared=tuple(
            (each.uid, each.title if seat.sees_sealed else "")
            for each in inquiries
            if each.hidden and seat.is_dean
        ),
        scholar=viewer.page.scholar,
        dean=seat.is_dean,
    )


def _board_of_newest(viewer: Viewer) -> SafeString:
    """The TV shows an inquiry's slots while its card is the newest."""
    card = viewer.snapshot.newest_roll
    if not card or not isinstance(state := CardState.of(card), GuessCard | ClueCard):
        return NOTHING
    board = _board_of(viewer, state.inquiry.key)
    return viewer.render("campaigns/inquiries/boards.html#on_tv", board=board)


def _shown_on_tv(viewer: Viewer) -> SafeString:
    if (uid := tv.shown_uid(viewer.snapshot)) and (board := _board_of(viewer, uid)):
        return viewer.render("campaigns/games/ink/screen.html#inquiry", board=board)
    return tv.shown_page(viewer)


def _board_of(viewer: Viewer, uid: str) -> InquiryBoard | None:
    boards = boards_for(viewer.seat, viewer.snapshot.load(inquiries_at))
    return next((each for each in boards if each.uid == uid), None)


_PARTY = Party.depends_on
_ON_A_CARD = (Card, Offer, Inquiry, Clock, *_PARTY)
_EVERYWHERE = {
    "title": Region(title, (Scholar,), own_character),
    "spotlight": Region(_spotlight, _ON_A_CARD),
    "turns": Region(_turns, _PARTY),
}
_SEATED = _EVERYWHERE | {
    "waiting": Region(_waiting, (*_ON_A_CARD, RejoinRequest)),
    "inquiries": Region(_inquiries, (Inquiry,)),
}
_COMPANIONS = {"companions": Region(_companions, (Scholar,), draw_parts=_companions)}
PAGES = {
    "play": {
        **_SEATED,
        **_COMPANIONS,
        **story_regions("play", Scholar, Foe),
        "sheet": Region(_sheet, (Scholar,), own_character),
    },
    "table": {
        **story_regions("table", Scholar, Foe, planned=(Encounter, Foe, Inquiry)),
        **_SEATED,
        "party": Region(_party, (Scholar, Offer), draw_parts=_party),
        "guide": first_evening_region(Scholar),
        "foes": Region(_foes, _PARTY),
        "tokens": Region(_tokens, (Scholar,)),
    },
    "screen": {
        **story_regions("screen", Scholar, Foe),
        **_EVERYWHERE,
        **_COMPANIONS,
        "board": Region(_board_of_newest, (Card, Inquiry, Scholar)),
        "show": Region(_shown_on_tv, (Page, Debt, *_ON_A_CARD)),
    },
}
