"""Keeping pins and the TV's map right when a page is merged, erased or loses its picture."""

from campaigns.chronicle.maps.permissions import is_public_picture
from campaigns.models import MapOnTv, Page, Pin
from rules.log.recording import Recording


def move_pins(action: Recording, place: Page, into: Page) -> None:
    pins = Pin.objects.filter(table=action.table, place=place)
    pins.filter(removed=True).delete()
    for pin in pins:
        action.touch(pin, place=into)


def erase_pins(action: Recording, place: Page) -> None:
    """Nobody need be told, since the pins of a deleted place are not shown."""
    Pin.objects.filter(table=action.table, place=place).delete()


def take_off_tv_if_gone(action: Recording, page: Page) -> None:
    """Call it after the change, or restoring the page would put its map back on the TV."""
    for shown in MapOnTv.objects.filter(table=action.table, page=page, removed=False):
        if not is_public_picture(page, shown.picture):
            action.touch(shown, removed=True)
