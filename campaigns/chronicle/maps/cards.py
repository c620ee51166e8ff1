"""The card that says that someone has pointed at a picture."""

import re
from dataclasses import dataclass

from campaigns.converters import UidConverter
from campaigns.models.maps import FULL_SPAN
from rules.log.cards import CardState


@dataclass(frozen=True)
class PointCard(CardState, kind="point"):
    """Its card's subject is the picture, so every open copy of that hears of it."""

    is_story = True

    who: str
    # The uid and the title of the page, and the uid of its picture.
    page: str
    title: str
    picture: str
    x: int
    y: int
    is_portrait: bool = False

    @property
    def headline(self) -> str:
        return f"{self.who} points at the {'portrait' if self.is_portrait else 'map'}"

    @property
    def search_text(self) -> str:
        return f"{self.headline} ({self.title})"

    export_text = search_text

    @property
    def is_possible(self) -> bool:
        has_uids = all(re.fullmatch(UidConverter.regex, uid) for uid in (self.page, self.picture))
        return has_uids and 0 <= self.x <= FULL_SPAN and 0 <= self.y <= FULL_SPAN
