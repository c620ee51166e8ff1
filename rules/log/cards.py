"""The base class of card states, the generic cards, and what a Seat may see of a card."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, Self

from django.utils.functional import cached_property
from pydantic import TypeAdapter

from rules.engine.free_dice.rolling import could_be_rolled
from rules.engine.free_dice.terms import FreeRoll
from rules.engine.refusal import Refusal
from rules.models import Card, Seat
from rules.terms import INK, GameTerms

_KINDS: dict[str, type["CardState"]] = {}


@dataclass(frozen=True)
class CardState:
    """What a card says. Subclassing with a `kind` registers a new kind of card.

    Its template, `<module path>/<kind>.html`, defines a `row` for the log and a `face`.
    """

    kind: ClassVar[str]
    template: ClassVar[str]
    is_roll: ClassVar[bool] = False
    # Whether it tells the story, as a post or a scene does, and is not dice or bookkeeping.
    is_story: ClassVar[bool] = False
    # Each takes the stored JSON of one version to the next, starting from 1. Append one to rename
    # or reshape a field. A field that is merely new needs only a default.
    upgraders: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind = kind
        cls.template = f"{cls.__module__.replace('.', '/')}/{kind}.html"
        _KINDS[kind] = cls

    @property
    def headline(self) -> str:
        raise NotImplementedError

    @property
    def sealed_label(self) -> str:
        """All that the Dean's screen shows of a sealed card until Peek."""
        return "A secret roll"

    @property
    def summary(self) -> str:
        """The summary of its first entry, which stays visible after an undo."""
        return self.headline

    @property
    def search_text(self) -> str:
        return self.headline

    @property
    def export_text(self) -> str:
        """Its line in the Markdown export."""
        return self.headline

    @property
    def result(self) -> str:
        return ""

    @property
    def is_failure(self) -> bool:
        """Whether a character has failed, so that the Dean may want something to follow."""
        return False

    @property
    def involves(self) -> tuple[str, ...]:
        """The uids of anyone in it besides its subject."""
        return ()

    @property
    def owed_offers(self) -> tuple[tuple[str, str], ...]:
        """The subject and kind of each Offer that should be open. See `Recording.sync_offers`."""
        return ()

    @property
    def is_shown_on_parent(self) -> bool:
        """Whether a tap that made this card opens the card that called for it instead."""
        return False

    @property
    def is_whisper(self) -> bool:
        """Whether it is between the Dean and some players, and so can never be revealed."""
        return False

    @property
    def is_possible(self) -> bool:
        """Whether play could have made it. An import asks, before anything draws the card."""
        return True

    def for_players(self) -> "CardState":
        """A copy without what only the Dean may see."""
        return self

    def when_undone(self) -> "CardState":
        """A copy with only what is still shown after an undo."""
        return self

    def dump(self) -> Any:
        stored = _adapter(self.kind).dump_python(self, mode="json", by_alias=True)
        # Version 1 is stored without a "version" key.
        return {**stored, "version": len(self.upgraders) + 1} if self.upgraders else stored

    @classmethod
    def of(cls, card: Card) -> Self:
        state = _parsed(card).state
        assert isinstance(state, cls)
        return state


class _ParsedState:
    """A card's state, parsed once however many screens show it."""

    def __init__(self, card: Card) -> None:
        self.stored = card.state
        self.state = _load(card.kind, card.state)

    @cached_property
    def for_players(self) -> CardState:
        public = self.state.for_players()
        # Reuse the same object if possible: the fragment cache then compares it by identity.
        return self.state if public == self.state else public


def _parsed(card: Card) -> _ParsedState:
    parsed: _ParsedState | None = vars(card).get("_parsed")
    if parsed is None or parsed.stored is not card.state:
        parsed = vars(card)["_parsed"] = _ParsedState(card)
    return parsed


def validate_imported_state(kind: str, state: Any, place: str) -> None:
    if kind not in _KINDS:
        raise Refusal(f"{place}: there is no kind of card “{kind}”.", "file")
    version = state.get("version", 1) if isinstance(state, dict) else None
    if type(version) is not int or not 1 <= version <= len(_KINDS[kind].upgraders) + 1:
        raise Refusal(f"{place}: this server knows no such version of that card.", "file")
    try:
        loaded = _load(kind, state)
    except (LookupError, TypeError, AttributeError) as error:
        raise Refusal(f"{place}: that is not a card of version {version}.", "file") from error
    if not loaded.is_possible:
        raise Refusal(f"{place}: no play could have made that card.", "file")


def _load(kind: str, stored: dict[str, Any]) -> CardState:
    """The log is never rewritten, so a state is upgraded each time that it is read."""
    for upgrade in _KINDS[kind].upgraders[stored.get("version", 1) - 1 :]:
        stored = upgrade(deepcopy(stored))
    return _adapter(kind).validate_python(stored)


@cache
def _adapter(kind: str) -> TypeAdapter[CardState]:
    return TypeAdapter(_KINDS[kind])


@dataclass(frozen=True)
class Note(CardState, kind="note"):
    """A one-line card for bookkeeping, with the numbers that changed."""

    icon: str
    title: str
    details: tuple[str, ...] = ()
    for_dean: tuple[str, ...] = ()
    # Lets a later action recognise this note and update it, without reading its wording.
    merge_key: str = ""

    @property
    def sealed_label(self) -> str:
        return "Sealed prep"

    def for_players(self) -> CardState:
        return replace(self, for_dean=())

    @property
    def headline(self) -> str:
        return f"{self.title} ({'; '.join(self.details)})" if self.details else self.title


@dataclass(frozen=True)
class FreeDice(CardState, kind="dice"):
    is_roll = True

    roller: str
    roll: FreeRoll
    # For the whole card. Each roll also has its own words.
    purpose: str = ""
    more_rolls: tuple[FreeRoll, ...] = ()
    whispered_to: str = ""

    @property
    def rolls(self) -> tuple[FreeRoll, ...]:
        return (self.roll, *self.more_rolls)

    @property
    def caption(self) -> str:
        words = "" if self.more_rolls else self.roll.words
        return " · ".join(filter(None, (words, self.purpose, self._whisper_note)))

    @property
    def _whisper_note(self) -> str:
        return f"Whispered to {self.whispered_to}" if self.whispered_to else ""

    @property
    def headline(self) -> str:
        results = "; ".join(
            f"{roll} ({roll.words}): {roll.total}" if roll.words else f"{roll}: {roll.total}"
            for roll in self.rolls
        )
        return ". ".join(filter(None, (f"{self.roller} rolls {results}", self._whisper_note)))

    @property
    def sealed_label(self) -> str:
        if self.whispered_to:
            return f"{self.roller} whispers a roll to {self.whispered_to}"
        return super().sealed_label

    @property
    def search_text(self) -> str:
        return " · ".join(filter(None, (self.purpose, self.headline)))

    export_text = search_text

    @property
    def is_whisper(self) -> bool:
        return bool(self.whispered_to)

    @property
    def is_possible(self) -> bool:
        return could_be_rolled(self.rolls)


@dataclass(frozen=True)
class SealedPlaceholder(CardState, kind="seal"):
    """Stands in for a sealed card, so that a template never holds what it must not show."""

    label: str
    is_prep: bool = False

    @property
    def headline(self) -> str:
        return self.label


@dataclass(frozen=True)
class CardView:
    table: str
    uid: str
    position: int
    subject: str
    undone: bool
    sealed: bool
    state: CardState
    words: str = ""
    kept: bool = False
    terms: GameTerms = INK
    scene_name: str = ""

    def __hash__(self) -> int:
        """Leave out the state, which is slow to hash. Equality still compares it."""
        return hash((self.table, self.uid, self.words))


def may_see(seat: Seat, card: Card) -> bool:
    return not card.sealed or seat.is_dean or seat.uid in card.confidants


def card_for(seat: Seat, card: Card, *, peek: bool = False) -> CardView | None:
    """A card as this Seat may see it. The Dean's screen is public, so every secret needs Peek."""
    if not may_see(seat, card):
        return None
    peek = seat.is_dean and (peek or seat.sees_sealed)
    is_whole = peek or (seat.is_dean and not has_hidden_figures(card))
    state = CardState.of(card) if is_whole else _parsed(card).for_players
    state = state.when_undone() if card.removed else state
    subject, words = card.subject, card.words
    if card.sealed and seat.is_dean and not peek:
        state = SealedPlaceholder(state.sealed_label, is_prep=isinstance(state, Note))
        subject = words = ""
    return CardView(
        seat.table.uid,
        card.uid,
        card.position,
        subject,
        card.removed,
        card.sealed,
        state,
        words,
        card.kept,
        seat.table.terms,
        card.scene_name,
    )


def has_hidden_figures(card: Card) -> bool:
    """A note that is about nobody has only advice for the Dean, which is no secret."""
    parsed = _parsed(card)
    is_advice = isinstance(parsed.state, Note) and not card.subject
    return parsed.for_players is not parsed.state and not is_advice


def card_to_show(card: Card) -> Card:
    return card.parent if CardState.of(card).is_shown_on_parent and card.parent else card
