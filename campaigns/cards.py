"""The cards of an inquiry: a guess, and a clue."""

from dataclasses import dataclass, replace

from rules.cards import CardState
from rules.engine.inquiries import Span, around
from rules.engine.named import Named
from rules.engine.rolls import Roll


@dataclass(frozen=True)
class Guessed(CardState, kind="guess"):
    is_roll = True

    attempt: str
    scholar: Named
    inquiry: Named
    slot: Named
    total: int
    left: Span
    hint_price: str
    guess: int
    secret: int
    roll: Roll | None = None
    answer: str = ""

    @property
    def window(self) -> Span:
        return around(self.secret, self.total)

    @property
    def hit(self) -> bool:
        return self.guess in self.window

    @property
    def title(self) -> str:
        return f"{self.scholar.name} {'finds' if self.hit else 'misses'} the {self.slot.name}"

    @property
    def summary(self) -> str:
        return f"{self.title}: guess {self.guess}, secret {self.secret}, window {self.window}"

    @property
    def headline(self) -> str:
        return f"{self.title}: {self.answer}" if self.answer else self.summary

    def when_undone(self) -> CardState:
        return replace(self, answer="")


@dataclass(frozen=True)
class Told(CardState, kind="clue"):
    """A slot's text, told to the table. Undo hides it again, since it may have been sealed."""

    is_roll = True

    title: str
    inquiry: Named
    text: str

    @property
    def summary(self) -> str:
        return f"{self.title} is told"

    @property
    def headline(self) -> str:
        return f"{self.title}: {self.text}"

    def when_undone(self) -> CardState:
        return replace(self, text="…")
