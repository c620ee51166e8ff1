"""Which live page a screen shows, and the cache that its parts are drawn through."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.live.scene import Scene
from rules.models import Seat

NOTHING = SafeString()


@dataclass(frozen=True)
class Page:
    """Which live page a screen shows: "play", "table" or "screen"."""

    name: str
    scholar: str = ""

    def suits(self, seat: Seat, scene: Scene) -> bool:
        """Whether the Seat may, and should, still be looking at this page."""
        if seat.is_screen or self.name != "play":
            return self.name == {"screen": "screen", "dean": "table"}.get(seat.role)
        plays = scene.company.plays(seat)
        return self.scholar in plays if self.scholar else not (plays or seat.is_dean)


def fragment(template: str, **values: Hashable) -> SafeString:
    """Templates get only frozen values, so that identical views are drawn once."""
    draw = _drawn.__wrapped__ if settings.DEBUG else _drawn
    return draw(template, tuple(values.items()))


@lru_cache(maxsize=1024)
def _drawn(template: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(template, dict(values))
