"""The card that holds a post."""

from dataclasses import dataclass, replace
from typing import Literal

from campaigns.chronicle.markdown.rendering import plain_text
from rules.engine.free_dice.rolling import could_be_rolled
from rules.engine.free_dice.terms import FreeRoll
from rules.engine.named import Named
from rules.log.cards import CardState

POST_LENGTH = 5000
Voice = Literal["aside", "narration", "character", "person"]


@dataclass(frozen=True)
class Post(CardState, kind="remark"):
    is_story = True

    # What the log calls the Seat that really wrote it.
    speaker: str
    text: str
    whispered_to: str = ""
    by_dean: bool = False
    # Older posts have none. Read it through `spoken`.
    voice: Voice | None = None
    # Whom it is spoken as. The key is blank for someone whom the Chronicle does not know.
    spoken_as: Named | None = None
    # The uid of the Seat that wrote it, and when, in ISO 8601.
    author: str = ""
    at: str = ""
    # Each character whom it names, by uid, with the word that names them.
    mentions: tuple[Named, ...] = ()
    rolls: tuple[FreeRoll, ...] = ()
    corrected: bool = False
    withdrawn: bool = False

    @property
    def spoken(self) -> Voice:
        return self.voice or ("narration" if self.by_dean else "aside")

    @property
    def name(self) -> str:
        return self.spoken_as.name if self.spoken_as else self.speaker

    @property
    def plain(self) -> str:
        return plain_text(self.text)

    @property
    def headline(self) -> str:
        who = f"{self.name} ({self.speaker})" if self.spoken_as else self.speaker
        who = self.sealed_label if self.whispered_to else who
        said = f"{who}: a withdrawn post" if self.withdrawn else f"{who}: “{self.plain}”"
        return " · ".join((said, *(f"{roll}: {roll.total}" for roll in self.rolls)))

    @property
    def sealed_label(self) -> str:
        return f"{self.speaker} whispers to {self.whispered_to}"

    @property
    def summary(self) -> str:
        return f"{self.speaker} posts"

    @property
    def involves(self) -> tuple[str, ...]:
        return (self.spoken_as.key,) if self.spoken_as else ()

    @property
    def is_whisper(self) -> bool:
        return bool(self.whispered_to)

    @property
    def is_possible(self) -> bool:
        is_named = self.spoken_as is not None or self.spoken in ("aside", "narration")
        return is_named and len(self.text) <= POST_LENGTH and could_be_rolled(self.rolls)

    def when_undone(self) -> CardState:
        # Hide the text, in case it was undone because it should have been a whisper.
        return replace(self, text="…", mentions=())
