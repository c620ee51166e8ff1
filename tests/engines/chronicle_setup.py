"""Server-side set-up: two Chronicle pages, one linked to the other."""

from rules.models import Seat
from tests.support.setups.chronicle_pages import PLACE, jot


def lodge_and_crypt(uid):
    player = Seat.objects.get(table__uid=uid, name="Pat")
    jot(player, PLACE, "The crypt", "Damp.")
    return jot(player, PLACE, "The lodge", "A red door.\n\nIt stands above [[The crypt]].").uid
