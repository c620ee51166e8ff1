"""Set-up that the offline tests call inside the server."""

from django.contrib.staticfiles.storage import staticfiles_storage

from campaigns.access import actions as access
from campaigns.models import Page
from campaigns.pocket import views
from rules.models import Seat
from tests.support.setups.chronicle_pages import jot


def _seat(uid, role):
    return Seat.objects.filter(table__uid=uid, role=role).earliest("pk")


def treat_as_lasting_https():
    """To a browser, localhost is as secure as HTTPS."""
    views.is_lasting_https = lambda request: True


def write_note(uid, title):
    jot(_seat(uid, "player"), Page.Kind.NOTE, title, "Mine", private=True)


def seat_player_elsewhere(uid, other_uid):
    access.take_seat(_seat(other_uid, "dean").table, _seat(uid, "player").user, "Twice")


def promote_player(uid):
    access.set_role(_seat(uid, "dean"), _seat(uid, "player").uid, co_dean=True)


def remove_player(uid):
    access.remove_member(_seat(uid, "dean"), _seat(uid, "player").uid)


def upgrade(version):
    staticfiles_storage.manifest_hash = version
