"""The card that is a scene's heading in the Story."""

from dataclasses import dataclass, replace
from typing import Literal

from campaigns.chronicle.markdown.rendering import plain_text
from campaigns.models.story import WORDS_LENGTH
from rules.log.cards import CardState

UNTITLED = "A new scene"


@dataclass(frozen=True)
class SceneCard(CardState, kind="scene"):
    is_story = True

    title: str
    place: str = ""
    words: str = ""
    change: Literal["begins", "resumes"] = "begins"
    # What else happened, such as a fight pausing or a status ending.
    details: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        if self.change == "resumes":
            return f"Back to {self.title or 'the last scene'}"
        return self.title or UNTITLED

    @property
    def is_possible(self) -> bool:
        return len(self.words) <= WORDS_LENGTH

    def when_undone(self) -> CardState:
        # Hide the words, in case they were undone because they were read out too soon.
        return replace(self, words="")

    @property
    def search_text(self) -> str:
        parts = (self.headline, self.place, plain_text(self.words), *self.details)
        return " · ".join(filter(None, parts))

    export_text = search_text
