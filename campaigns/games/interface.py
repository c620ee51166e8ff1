"""All that shared code may ask of a game. `game_of` is the one place that chooses between them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple, Protocol

from django.db.models import QuerySet
from django.urls import URLPattern, URLResolver
from django.utils.module_loading import import_string

from campaigns.files.records.fields import CharacterExport, Record
from campaigns.games.chronicle_facts import Bond, Clue, LooseEnd
from campaigns.live.pages import Region, Viewer
from campaigns.live.snapshot import TableSnapshot
from campaigns.plan.item_kind import ItemKind
from rules.engine.named import Named
from rules.log.cards import CardState, CardView
from rules.log.recording import Recording
from rules.models import Card, Entry, Row, Seat, Table
from rules.terms import TERMS
from sheets.models.people import Person


class PlayerCharacter(Protocol):
    """A Scholar or a sailor."""

    uid: Any
    name: Any
    revision: Any
    fate: Any
    portrait: Any
    player_id: Any

    @property
    def draft(self) -> bool: ...
    @property
    def named(self) -> Named: ...
    @property
    def about(self) -> str: ...
    @property
    def stains(self) -> tuple[int, int]: ...
    def is_held_by(self, seat: Seat) -> bool: ...
    def is_playable_by(self, seat: Seat) -> bool: ...


class CharactersInPlay(Protocol):
    """A Party or a Crew."""

    def __iter__(self) -> Iterator[PlayerCharacter]: ...
    def get(self, uid: str) -> PlayerCharacter | None: ...
    def played_by(self, seat: Seat, uid: str) -> PlayerCharacter: ...
    def uids_played_by(self, seat: Seat) -> frozenset[str]: ...


class Switch(NamedTuple):
    """A house rule: a question that each Table may answer in its own way."""

    question: str
    rule_id: str
    # Each answer's words, by key.
    answers: dict[str, str]
    default: str


class FollowUp(NamedTuple):
    """A button for the Dean on a failed roll. None is ever owed."""

    icon: str
    label: str
    address: str
    # Whether it ticks a clock at once. Any other opens a tray.
    ticks: bool = False


class BasicRoll(NamedTuple):
    """The game's ordinary roll."""

    name: str
    card_kind: str
    # The name of the route by which the Dean asks for one.
    ask_route: str


class Spoiler(StrEnum):
    """A mystery that the Dean did not write. A browser's session keeps its yes under the value."""

    READY_MADE = "runs_ready_made"
    DEMO = "runs_demo"


class Turn(NamedTuple):
    # The card that began the fight, and the uids of the characters who may act now.
    card: Card
    characters: tuple[str, ...]


@dataclass(frozen=True)
class ChatText:
    """A card as plain words, for somewhere that cannot draw it."""

    title: str
    verdict: str = ""
    lines: tuple[str, ...] = ()
    # A reveal belongs to the story, and is deleted by an undo. Any other is struck out.
    is_reveal: bool = False


@dataclass(frozen=True)
class Profile:
    """What the book says of a character."""

    # How their story ended, if it has, as a heading for their memorial.
    fate: str = ""
    concept: str = ""
    # A few words under their name.
    about: str = ""
    # Each has a label and its words.
    facts: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's words and art are in `rules.terms`. A hook with a default is optional."""

    # Its routes under a campaign's address, and outside any campaign.
    urls: list[URLPattern | URLResolver]
    site_urls: Sequence[URLPattern] = ()
    # The route names of a character's page: in play, and once they have met a fate.
    play_route: str
    memorial_route: str

    # For the pack editor: the drawing of a tree's entries, and one entry's terms in words.
    pack_tree: Callable[[list[dict[str, Any]]], object] = lambda entries: None
    describe_tree_entry: Callable[[dict[str, Any]], str] = lambda entry: ""
    # Returns the Dean's Seat. Nobody sits in any of them yet.
    build_demo: Callable[[], Seat]
    basic_roll: BasicRoll
    # Whether the row with this uid gives away a mystery that the Dean did not write.
    spoiler_in: Callable[[Table, str], Spoiler | None] = lambda *_: None
    # The same, for all that a Table holds.
    spoilers_at: Callable[[Table], Sequence[Spoiler]] = lambda _: ()
    # Whether this Seat's person has prepared one of a pack's, and so has said that they run it.
    has_prepared_mystery: Callable[[Seat], bool] = lambda _: False
    # By their keys in `Table.house_rules`.
    switches: Mapping[str, Switch] = field(default_factory=dict)
    # For the rules reference: each ability's name, family and text.
    abilities: Sequence[tuple[str, str, str]] = ()

    character_model: type[Row]
    characters_in_play: Callable[[Table], CharactersInPlay]
    # What the Seat may see of a character, if anything.
    sheet: Callable[[TableSnapshot, Seat, Any], object | None]
    # The context of its printed pages, whoever they are for.
    print_context: Callable[[Table], dict[str, Any]]
    # Only as much as the Seat may see.
    profile: Callable[[Seat, Any], Profile]
    # The row with this uid and autosaved field, if the action's Seat may write in it.
    writable_row: Callable[[Recording, str, str], Row]

    # The regions of its "play", "table" and "screen" pages, by element id.
    pages: dict[str, dict[str, Region]]
    # What a lesson's Play page adds to those, or has instead.
    lesson_regions: dict[str, Region] = field(default_factory=dict)
    # The uids of what else changed since a revision, for open trays that follow them.
    # The flag says whether the Seat is being sent news anyway.
    changed_uids: Callable[[Viewer, int, bool], set[str]] = lambda *_: set()

    # The log's filters.
    card_kinds: dict[str, str]
    results: tuple[str, ...]
    # What a card's template needs to draw this Seat's buttons.
    card_buttons: Callable[[TableSnapshot, Seat, Card, CardView], object]
    # The uids of the characters whose players may write a story on a card.
    who_may_write_on: Callable[[Card], set[str]]
    # One of its own cards in plain words, or None if a chat channel should not show it.
    chat_text: Callable[[CardState], ChatText | None]
    # Applies whatever a secret roll held back, now that it is public.
    on_reveal: Callable[[Recording, Card], None] = lambda *_: None

    # Each logs what happened. Ending a session takes the XP to award.
    # Given the uids of the characters for whom it is also a new scene.
    on_session_start: Callable[[Recording, Collection[str]], Card]
    on_session_end: Callable[[Recording, int], None]

    # Ends the scene for the characters with these uids, and returns lines for the log.
    renew_scene: Callable[[Recording, Collection[str]], list[str]]
    # Given the uid of the scene on screen, the uids of the scenes with an unfinished fight.
    scenes_with_fights: Callable[[Table, str], set[str]] = lambda *_: set()
    # Takes the uids of the scene on screen, of the one to be shown next, and of any that ends.
    move_fights: Callable[[Recording, str, str, str | None], None] = lambda *_: None
    # Everyone whom the characters are fighting, each with the primary key of their Person.
    foes: Callable[[TableSnapshot], Iterable[tuple[Named, int]]] = lambda snapshot: ()
    has_turns: bool = False
    # Whose turn it is, if a fight is running, and whether an entry may have changed that.
    current_turn: Callable[[Table], Turn | None] = lambda table: None
    passes_turn: Callable[[Entry], bool] = lambda entry: False

    # The kinds of thing that a prepared scene can hold, besides people, handouts and clocks.
    plan_items: Mapping[str, ItemKind]
    # What the Dean might do after this roll, if it failed.
    follow_ups: Callable[[TableSnapshot, CardView], Iterable[FollowUp]]

    # For the Chronicle. Clues come newest first, and recap facts are lines of Markdown.
    clues: Callable[[Table], list[Clue]]
    bonds: Callable[[Table], list[Bond]]
    # The models whose changes can add or remove a clue or a bond.
    fact_models: tuple[type[Row], ...]
    loose_ends: Callable[[Table], list[LooseEnd]]
    recap_facts: Callable[[Table], Iterable[str]]
    # The kinds of card that speak of a person without meeting them.
    hearsay_kinds: tuple[str, ...] = ()
    # A person's figures in a fight, as far as the Seat may see them.
    stat_line: Callable[[Seat, Person], str] = lambda *_: ""
    # Whether a uid names something public of its own that the TV can show.
    shows_on_tv: Callable[[Table, str], bool] = lambda *_: False
    # For a search under Peek: each sealed thing's address, name and words.
    sealed_texts: Callable[[Table], Iterable[tuple[str, str, str]]] = lambda table: ()
    prep_context: Callable[[Table], dict[str, Any]] = lambda table: {}

    # Its sections of the readable export.
    markdown: Callable[[Seat, TableSnapshot], Iterable[str]]
    # Its records in a campaign's file, by the shared record that they follow.
    campaign_records: Mapping[type[Record], tuple[type[Record], ...]]
    # What a character's file holds: the character's own record first, then each line's.
    character_records: tuple[type[Record], ...]
    export_character: Callable[[Seat, str], CharacterExport]
    # Lines for the Dean to read before admitting a character. It refuses one that is unplayable.
    check_and_describe: Callable[[CharacterExport], list[str]]
    import_character: Callable[[Recording, CharacterExport, Seat | None], None]

    def house_rules(self, table: Table) -> list[tuple[str, str]]:
        """Each house rule's question, with the Table's answer."""
        return [
            (switch.question, switch.answers[table.house_rules.get(key, switch.default)])
            for key, switch in self.switches.items()
        ]

    def characters(self, tables: Iterable[int] | QuerySet[Table]) -> Iterable[PlayerCharacter]:
        """The living first, then those who have met a fate."""
        found = self.character_model.objects.filter(table__in=tables, removed=False)
        return found.order_by("fate", "pk")


@cache
def all_games() -> dict[str, Game]:
    """They are imported by name, since each imports the shared code that imports this module."""
    return {key: import_string(f"campaigns.games.{key}.game.GAME") for key in TERMS}


def game_of(table: Table) -> Game:
    return all_games()[table.game]


def characters_in_play(snapshot: TableSnapshot) -> CharactersInPlay:
    return snapshot.load(game_of(snapshot.table).characters_in_play)
