"""One Table at one revision, read once however many screens are drawn from it."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from campaigns.board import inquiries_at
from campaigns.chronicle import pages
from campaigns.games import Company, game_of
from campaigns.models import Inquiry, Knock, Page
from rules.cards import Note, may_see
from rules.log import newest_roll, visible_cards
from rules.models import Card, Offer, Rival, Seat, Table
from rules.packs import pack_of
from rules.packs.schema import Pack
from sheets.lookups import is_current
from sheets.models import Debt, Scholar
from sheets.party import Party, debts_at, load_traits
from sheets.salt.crew import Crew
from sheets.sheet import Sheet, sheet_for

T = TypeVar("T")

# A page that has missed more cards than this reloads.
MOST_MISSED = 50
SEALS_SHOWN = 3


class Scene:
    def __init__(self, table_id: int) -> None:
        self.table = Table.objects.select_related("campaign").get(pk=table_id)
        self.game = game_of(self.table)
        self._changed: dict[int, list[Card]] = {}
        self._inquired: dict[int, dict[str, bool]] = {}
        self._written: dict[int, list[Page]] = {}
        self._current: dict[str, bool] = {}

    @cached_property
    def seats(self) -> dict[int, Seat]:
        seats = Seat.objects.filter(table=self.table, removed=False)
        for seat in seats:
            seat.table = self.table
        return {seat.pk: seat for seat in seats}

    @cached_property
    def company(self) -> Company:
        return self.game.company(self.table)

    @property
    def party(self) -> Party:
        assert isinstance(self.company, Party)
        return self.company

    @property
    def crew(self) -> Crew:
        assert isinstance(self.company, Crew)
        return self.company

    @cached_property
    def waiting(self) -> list[Offer]:
        offers = Offer.objects.filter(table=self.table, removed=False)
        return list(offers.select_related("card").order_by("pk"))

    @cached_property
    def newest_roll(self) -> Card | None:
        return newest_roll(self.table)

    @cached_property
    def rivals(self) -> list[Rival]:
        return list(Rival.objects.filter(table=self.table, removed=False).order_by("pk"))

    @cached_property
    def knocks(self) -> list[Knock]:
        return list(Knock.objects.filter(table=self.table, removed=False).order_by("pk"))

    @cached_property
    def seals(self) -> list[Card]:
        cards = Card.objects.filter(table=self.table, sealed=True, removed=False)
        return list(
            cards.filter(confidant=None).exclude(kind=Note.kind).order_by("-position")[:SEALS_SHOWN]
        )

    @cached_property
    def pack(self) -> Pack:
        return pack_of(self.table)

    @cached_property
    def debts(self) -> list[Debt]:
        return debts_at(self.table)

    @cached_property
    def inquiries(self) -> list[Inquiry]:
        return inquiries_at(self.table)

    def inquiries_changed(self, since: int) -> dict[str, bool]:
        """By uid, with whether each is hidden."""
        if since not in self._inquired:
            changed = Inquiry.objects.filter(table=self.table, revision__gt=since)
            self._inquired[since] = dict(changed.values_list("uid", "hidden"))
        return self._inquired[since]

    def pages_changed(self, since: int, seat: Seat) -> list[str]:
        if since not in self._written:
            changed = Page.objects.filter(table=self.table, revision__gt=since)
            self._written[since] = list(changed.defer("text"))
        return [page.uid for page in self._written[since] if pages.may_see(seat, page, peek=True)]

    def sheet(self, seat: Seat, scholar: Scholar) -> Sheet | None:
        """The first sheet to be drawn loads the whole party's, in a fixed number of queries."""
        load_traits(*self.party)
        return sheet_for(seat, scholar, self.pack, self.debts, self.rivals)

    def still_seats(self, was: Seat) -> bool:
        """False once the Seat is removed, or has moved to someone else."""
        return was.pk in self.seats and self.seats[was.pk].user_id == was.user_id

    def changed_since(self, revision: int, seat: Seat) -> list[Card]:
        """Those that the Seat may see: newest first, and at most one more than MOST_MISSED."""
        if revision not in self._changed:
            cards = Card.objects.filter(table=self.table, revision__gt=revision)
            self._changed[revision] = list(cards.order_by("-revision")[: MOST_MISSED + 1])
        if len(self._changed[revision]) <= MOST_MISSED:
            return [card for card in self._changed[revision] if may_see(seat, card)]
        cards = visible_cards(seat).filter(revision__gt=revision)
        return list(cards.order_by("-revision")[: MOST_MISSED + 1])

    def is_current(self, uid: str) -> bool:
        if uid not in self._current:
            card = self.newest_roll
            if not card or card.uid != uid:
                card = Card.objects.get(table=self.table, uid=uid)
            self._current[uid] = is_current(self.table, card)
        return self._current[uid]


def steadily(table_id: int, draw: Callable[[Scene], T]) -> T:
    """Draw from a Scene, and again if an action landed meanwhile.

    A reading takes no lock, so it could otherwise mix two revisions. If the Table is too busy
    to hold still, the push for the newer action puts the screen right.
    """
    for _ in range(3):
        scene = Scene(table_id)
        drawn = draw(scene)
        if Table.objects.filter(pk=table_id, revision=scene.table.revision).exists():
            break
    return drawn
