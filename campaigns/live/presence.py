"""Who is connected, as far as this process knows."""

import threading
import time

from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.models import Seat

# A polling page asks every two seconds.
POLL_GRACE_SECONDS = 6

_lock = threading.Lock()
# By Table and Seat uid: one item for each open socket, and the time of the last poll.
_sockets: dict[int, list[str]] = {}
_polls: dict[tuple[int, str], float] = {}


def arrive(seat: Seat) -> None:
    with _lock:
        _sockets.setdefault(seat.table_id, []).append(seat.uid)
        _polls.pop((seat.table_id, seat.uid), None)


def leave(seat: Seat) -> None:
    with _lock:
        _sockets[seat.table_id].remove(seat.uid)
        if not _sockets[seat.table_id]:
            del _sockets[seat.table_id]


def polled(seat: Seat) -> None:
    with _lock:
        _polls[seat.table_id, seat.uid] = time.monotonic()


def roll_call(seat: Seat) -> SafeString:
    """Only a Dean is told who is here. For the others it is just a heartbeat."""
    here: set[str] = set()
    if seat.is_dean:
        recently = time.monotonic() - POLL_GRACE_SECONDS
        with _lock:
            here.update(_sockets.get(seat.table_id, ()))
            for key in [key for key, at in _polls.items() if at < recently]:
                del _polls[key]
            here.update(uid for table, uid in _polls if table == seat.table_id)
    return format_html('<hx-here data-seats="{}"></hx-here>', " ".join(sorted(here)))
