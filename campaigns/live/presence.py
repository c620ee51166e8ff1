"""Who is connected, as far as this process knows."""

import threading
import time

from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.models import Seat

# A polling page asks every two seconds.
POLL_GRACE_SECONDS = 6

_lock = threading.Lock()
# By Table: the uid of the Seat behind each open socket, and when each Seat last polled.
_sockets: dict[int, list[str]] = {}
_polls: dict[int, dict[str, float]] = {}


def arrive(seat: Seat) -> None:
    with _lock:
        _sockets.setdefault(seat.table_id, []).append(seat.uid)
        _polls.get(seat.table_id, {}).pop(seat.uid, None)


def leave(seat: Seat) -> None:
    with _lock:
        _sockets[seat.table_id].remove(seat.uid)
        if not _sockets[seat.table_id]:
            del _sockets[seat.table_id]


def polled(seat: Seat) -> None:
    with _lock:
        _polls.setdefault(seat.table_id, {})[seat.uid] = time.monotonic()


def roll_call(seat: Seat) -> SafeString:
    """Only a Dean is told who is here. For the others it is just a heartbeat."""
    here: set[str] = set()
    if seat.is_dean:
        recently = time.monotonic() - POLL_GRACE_SECONDS
        with _lock:
            here.update(_sockets.get(seat.table_id, ()))
            here.update(uid for uid, at in _polls.get(seat.table_id, {}).items() if at > recently)
    return format_html('<hx-here data-seats="{}"></hx-here>', " ".join(sorted(here)))
