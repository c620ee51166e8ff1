"""Giving a demo campaign its map, with the places on it, their folders and their tags."""

from dataclasses import dataclass
from pathlib import Path

from campaigns.chronicle.actions import new_page
from campaigns.models import Page, Picture, Pin
from rules.log.recording import recording
from rules.models import Seat


@dataclass(frozen=True)
class DemoPlace:
    title: str
    spot: tuple[int, int]
    text: str
    folder: str
    tags: tuple[str, ...] = ()
    hidden: bool = False


def write_map(dean: Seat, title: str, text: str, webp: Path, *places: DemoPlace) -> None:
    """The file is stored as it is, since converting an upload would start a process."""
    with recording(dean) as action:
        picture = action.create_unlogged(Picture(image=webp.read_bytes())).uid
        new_page(action, Page.Kind.PLACE, title, text=text, picture=picture)
        for place in places:
            page = new_page(
                action,
                Page.Kind.PLACE,
                place.title,
                text=place.text,
                hidden=place.hidden,
                folder=place.folder,
                folder_shown=not place.hidden,
                tags=dict.fromkeys(place.tags, not place.hidden),
            )
            x, y = place.spot
            action.create_unlogged(Pin(picture=picture, x=x, y=y, place=page))
