"""All that differs between the games. `game_of` is the one place that chooses."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

if TYPE_CHECKING:
    from django.db.models import QuerySet

    from campaigns.chronicle.facts import Bond, Clue, LooseEnd
    from campaigns.files.characters import Luggage
    from campaigns.files.records.fields import Record
    from campaigns.live.page import Page
    from campaigns.live.regions import Region
    from campaigns.live.scene import Scene
    from rules.cards import CardView
    from rules.engine.named import Named
    from rules.models import Card, Row, Seat, Table
    from rules.packs.chapters import Chapter
    from rules.packs.checking import AnyPack
    from rules.recording import Recording

GAMES: dict[str, Game] = {}


def game_of(table: Table) -> Game:
    return GAMES[table.game]


class Character(Protocol):
    @property
    def uid(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def named(self) -> Named: ...
    @property
    def revision(self) -> int: ...
    @property
    def draft(self) -> bool: ...
    @property
    def fate(self) -> str: ...
    @property
    def player_id(self) -> int | None: ...
    @property
    def about(self) -> str: ...
    def is_held_by(self, seat: Seat) -> bool: ...
    def is_playable_by(self, seat: Seat) -> bool: ...


class Company(Protocol):
    """The players' characters at one Table."""

    def __iter__(self) -> Iterator[Character]: ...
    def get(self, uid: str) -> Character | None: ...
    def uids_played_by(self, seat: Seat) -> frozenset[str]: ...


class Game(ABC):
    """Subclassing with a `key` registers a game. Its words are in `rules.terms`."""

    # The regions of its "play", "table" and "screen" pages, by element id.
    pages: ClassVar[dict[str, dict[str, Region]]]
    # The routes of a character's page, in play and once they have met a fate.
    play_route: ClassVar[str]
    memorial_route: ClassVar[str]
    # What the whole log can be filtered by.
    card_kinds: ClassVar[dict[str, str]]
    results: ClassVar[tuple[str, ...]]
    # What a character's file holds: the character's own record first, then each line's.
    character_records: ClassVar[tuple[type[Record], ...]]

    def __init_subclass__(cls, key: str) -> None:
        GAMES[key] = cls()

    @abstractmethod
    def starter_pack(self) -> AnyPack: ...

    @abstractmethod
    def chapters(self, table: Table) -> list[Chapter]:
        """How the editor lays out the Table's pack."""

    @abstractmethod
    def build_demo(self) -> Seat:
        """Return the Dean's Seat. Nobody sits in any of them yet."""

    @abstractmethod
    def company(self, table: Table) -> Company: ...

    @abstractmethod
    def characters(self, tables: QuerySet[Table]) -> Iterable[Character]:
        """The living first, then those who have met a fate."""

    @abstractmethod
    def sheet(self, scene: Scene, seat: Seat, character: Character) -> object | None:
        """What the Seat may see of one of its `characters`, if anything."""

    @abstractmethod
    def for_print(self, table: Table) -> dict[str, Any]:
        """What its printed pages show, whoever they are for."""

    @abstractmethod
    def offers(self, scene: Scene, seat: Seat, card: Card, view: CardView) -> object:
        """What the card's template needs to draw this Seat's buttons."""

    @abstractmethod
    def storytellers(self, card: Card) -> set[str]:
        """The characters whose players may write on a card."""

    @abstractmethod
    def writable(self, entry: Recording, uid: str, field: str) -> Row:
        """The row whose prose this is, if the Seat may write on it."""

    @abstractmethod
    def after_opening(self, entry: Recording) -> Card:
        """Log the session that has just begun."""

    @abstractmethod
    def after_closing(self, entry: Recording, award: int) -> None:
        """Log the session that has just ended."""

    @abstractmethod
    def new_scene(self, seat: Seat, name: str) -> Card: ...

    @abstractmethod
    def clues(self, table: Table) -> list[Clue]:
        """Newest first."""

    @abstractmethod
    def bonds(self, table: Table) -> list[Bond]: ...

    @abstractmethod
    def loose_ends(self, table: Table) -> list[LooseEnd]: ...

    @abstractmethod
    def facts(self, table: Table) -> Iterable[str]:
        """What happened this session, as lines of Markdown."""

    @abstractmethod
    def markdown(self, seat: Seat, scene: Scene) -> Iterable[str]:
        """Its sections of the readable export."""

    @abstractmethod
    def luggage(self, seat: Seat, uid: str) -> Luggage:
        """A character that the Seat plays, or played, as far as it may see them."""

    @abstractmethod
    def declare(self, luggage: Luggage) -> list[str]:
        """What a Dean would want to know before admitting them. Refuse what cannot be played."""

    @abstractmethod
    def admit(self, entry: Recording, luggage: Luggage, player: Seat | None) -> None: ...

    def touched(self, scene: Scene, seat: Seat, since: int, *, is_news: bool) -> set[str]:
        """What else a tray may be following. `is_news` if the Seat is to be told anyway."""
        return set()

    def unchanged(self, scene: Scene, page: Page, since: int) -> set[str]:
        """Regions that need not be drawn again."""
        return set()

    def house_rules(self, table: Table) -> list[tuple[str, str]]:
        return []

    def under_seal(self, table: Table) -> Iterable[tuple[str, str, str]]:
        """For a Peek's search: each sealed thing's address, name and words."""
        return ()

    def prep(self, table: Table) -> dict[str, Any]:
        """For its part of the Prep page."""
        return {}
