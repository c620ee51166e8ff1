"""The cards of an inquiry: a guess, and a clue."""

from dataclasses import dataclass, replace

from rules.engine.ink.inquiries import NumberRange, guess_window
from rules.engine.ink.rolls.roll import Roll
from rules.engine.named import Named
from rules.log.cards import CardState
from sheets.ink.log.cards import ROLL_CONFIG


@dataclass(frozen=True)
class GuessCard(CardState, kind="guess"):
    is_roll = True
    __pydantic_config__ = ROLL_CONFIG

    attempt: str
    scholar: Named
    inquiry: Named
    slot: Named
    total: int
    left: NumberRange
    hint_price: str
    guess: int
    secret: int
    roll: Roll | None = None
    answer: str = ""

    @property
    def window(self) -> NumberRange:
        return guess_window(self.secret, self.total)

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
class ClueCard(CardState, kind="clue"):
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
