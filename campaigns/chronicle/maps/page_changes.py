"""Keeping pins and the TV's map right when a page is merged, deleted or loses its picture."""

from campaigns.chronicle.maps.permissions import is_public_picture
from campaigns.models import MapOnTv, Page, Pin
from rules.log.recording import Recording


def move_pins(action: Recording, place: Page, into: Page) -> None:
    pins = Pin.objects.filter(table=action.table, place=place)
    pins.filter(removed=True).delete()
    for pin in pins:
        action.touch(pin, place=into)


def take_off_tv_if_gone(action: Recording, page: Page) -> None:
    """Call it after the change, or restoring the page would put its map back on the TV."""
    for shown in MapOnTv.objects.filter(table=action.table, page=page, removed=False):
        if not is_public_picture(page, shown.picture):
            action.touch(shown, removed=True)
