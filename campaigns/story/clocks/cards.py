"""The card that records a change to a clock."""

from dataclasses import dataclass, replace
from typing import Literal

from campaigns.models.story import SEGMENTS
from rules.log.cards import CardState

ClockChange = Literal["starts", "ticks", "changes", "is revealed", "is put away"]
UNNAMED = "A clock"


@dataclass(frozen=True)
class ClockCard(CardState, kind="clock"):
    is_story = True

    name: str
    segments: int
    filled: int
    change: ClockChange
    was: int = 0
    # The clock's uid, since its name can change.
    key: str = ""

    @property
    def is_full(self) -> bool:
        return self.filled >= self.segments

    @property
    def reading(self) -> str:
        now = f"{self.filled} of {self.segments}"
        if self.change == "ticks":
            return f"{self.was} → {now}{', and full' if self.is_full else ''}"
        return f"The clock {self.change} at {now}"

    @property
    def headline(self) -> str:
        return f"{self.name}: {self.reading}"

    @property
    def summary(self) -> str:
        return f"{UNNAMED} {self.change}" if self._introduces_it else self.headline

    @property
    def _introduces_it(self) -> bool:
        return self.change in ("starts", "is revealed")

    @property
    def sealed_label(self) -> str:
        return "A sealed clock"

    @property
    def is_possible(self) -> bool:
        return self.segments in SEGMENTS and 0 <= self.filled <= self.segments

    def when_undone(self) -> CardState:
        # Hide the name, in case it was undone because the clock should have been sealed.
        return replace(self, name=UNNAMED) if self._introduces_it else self
