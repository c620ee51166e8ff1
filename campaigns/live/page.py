from dataclasses import dataclass

from campaigns.live.scene import Scene
from rules.models import Seat


@dataclass(frozen=True)
class Page:
    """Which live page a screen shows: "play", "table" or "screen"."""

    name: str
    scholar: str = ""

    def suits(self, seat: Seat, scene: Scene) -> bool:
        """Whether the Seat may, and should, still be looking at this page."""
        if seat.is_screen or self.name != "play":
            return self.name == {"screen": "screen", "dean": "table"}.get(seat.role)
        plays = scene.company.uids_played_by(seat)
        return self.scholar in plays if self.scholar else not (plays or seat.is_dean)
