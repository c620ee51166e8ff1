"""One Table at one revision, read once however many screens are drawn from it."""

import threading
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import connection
from django.utils.functional import cached_property

from campaigns.board import inquiries_at
from campaigns.chronicle import pages
from campaigns.games import Company, game_of
from campaigns.live import queries
from campaigns.live.queries import MOST_MISSED
from campaigns.models import Inquiry, Knock, Page
from rules.cards import may_see
from rules.log import newest_roll, visible_cards
from rules.models import Card, Offer, Rival, Seat, Table
from rules.packs import pack_of
from rules.packs.schema import Pack
from sheets.lookups import is_current
from sheets.models import Debt, Scholar
from sheets.party import Party, debts_at
from sheets.salt.crew import Crew
from sheets.sheet import Sheet, sheet_for

T = TypeVar("T")

SCENES_KEPT = 32


class Since:
    """What has changed at a Table since a revision."""

    def __init__(self, table: int, known: Callable[[Card], Card], revision: int) -> None:
        self._since, self._known = (table, revision), known

    @cached_property
    def cards(self) -> list[Card]:
        return list(map(self._known, queries.cards_changed(*self._since)))

    @cached_property
    def inquiries(self) -> dict[str, bool]:
        """By uid, with whether each is hidden."""
        return {each.uid: each.hidden for each in queries.inquiries_changed(*self._since)}

    @cached_property
    def pages(self) -> list[Page]:
        return queries.pages_changed(*self._since)

    @cached_property
    def any_scholar(self) -> bool:
        return bool(queries.a_scholar_changed(*self._since))


class Scene:
    def __init__(self, table_id: int) -> None:
        if not (table := queries.table.first(table_id)):
            raise Table.DoesNotExist
        self.table = table
        self.game = game_of(self.table)
        # Browsers choose the revision, so only a few answers are kept.
        self.since = lru_cache(maxsize=8)(partial(Since, table_id, self._known))
        self._cards: WeakValueDictionary[str, Card] = WeakValueDictionary()
        self._current: dict[str, bool] = {}

    @cached_property
    def seats(self) -> dict[int, Seat]:
        seats = queries.seats(self.table.pk)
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
        offers = queries.waiting(self.table.pk)
        for offer in offers:
            offer.card = self._known(offer.card)
        return offers

    @cached_property
    def newest_roll(self) -> Card | None:
        card = newest_roll.first(self.table.pk)
        return card and self._known(card)

    @cached_property
    def rivals(self) -> list[Rival]:
        return queries.rivals(self.table.pk)

    @cached_property
    def knocks(self) -> list[Knock]:
        return queries.knocks(self.table.pk)

    @cached_property
    def seals(self) -> list[Card]:
        return queries.seals(self.table.pk)

    @cached_property
    def pack(self) -> Pack:
        return pack_of(self.table)

    @cached_property
    def debts(self) -> list[Debt]:
        return debts_at(self.table)

    @cached_property
    def inquiries(self) -> list[Inquiry]:
        return inquiries_at(self.table)

    def pages_changed(self, since: int, seat: Seat) -> list[str]:
        return [it.uid for it in self.since(since).pages if pages.may_see(seat, it, peek=True)]

    def sheet(self, seat: Seat, scholar: Scholar) -> Sheet | None:
        self.party.prefetch_sheets()
        return sheet_for(seat, scholar, self.pack, self.debts, self.rivals)

    def has_seat(self, was: Seat) -> bool:
        """False once the Seat is removed, or has moved to someone else."""
        return was.pk in self.seats and self.seats[was.pk].user_id == was.user_id

    def changed_since(self, revision: int, seat: Seat) -> list[Card]:
        """Those that the Seat may see: newest first, and at most one more than MOST_MISSED."""
        if len(changed := self.since(revision).cards) <= MOST_MISSED:
            return [card for card in changed if may_see(seat, card)]
        cards = visible_cards(seat).filter(revision__gt=revision)
        return list(cards.order_by("-revision")[: MOST_MISSED + 1])

    def card(self, uid: str) -> Card:
        return self._cards.get(uid) or self._known(Card.objects.get(table=self.table, uid=uid))

    def _known(self, card: Card) -> Card:
        """One copy of each, so that its state is parsed once."""
        return self._cards.setdefault(card.uid, card)

    def is_current(self, uid: str) -> bool:
        if uid not in self._current:
            self._current[uid] = is_current(self.table, self.card(uid))
        return self._current[uid]

    def is_up_to_date(self) -> bool:
        return bool(queries.still_at(self.table.pk, self.table.revision))


class _Stage:
    """Keeps a Table's newest Scene, so that a reply and the push after it read the same one."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.scene: Scene | None = None


@lru_cache(maxsize=SCENES_KEPT)
def _stage_of(table_id: int) -> _Stage:
    return _Stage()


def steadily(table_id: int, draw: Callable[[Scene], T]) -> T:
    """Draw from a Scene, and again if an action landed meanwhile.

    A reading does not hold up actions, so it could otherwise mix two revisions. If the Table is
    too busy to hold still, the push for the newer action puts the screen right.
    """
    # What is read within a transaction may yet be rolled back, so it is not kept.
    stage = _Stage() if connection.in_atomic_block else _stage_of(table_id)
    with stage.lock:
        scene = stage.scene if stage.scene and stage.scene.is_up_to_date() else None
        for _ in range(3):
            stage.scene = scene = scene or Scene(table_id)
            drawn = draw(scene)
            if scene.is_up_to_date():
                break
            scene = None
    return drawn
