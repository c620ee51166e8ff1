"""Who is connected. Each process vouches for its own sockets, and its word lapses if it dies."""

import threading
import time

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.live import bus
from rules.models import Seat

RENEW_SECONDS = 10
SOCKET_SECONDS = 25
# A polling page asks every two seconds.
POLL_SECONDS = 6
# PostgreSQL carries 8,000 bytes in a notification, and a full Table takes 500.
TABLES_AT_ONCE = 12

_lock = threading.Lock()
# By Table and witness: the uids of the Seats that it saw, and when its word lapses.
_seen: dict[int, dict[str, tuple[list[str], float]]] = {}


def vouch(seats_by_table: dict[int, list[str]]) -> None:
    """Say which Seats now have a socket on this process."""
    tables = list(seats_by_table.items())
    for start in range(0, len(tables), TABLES_AT_ONCE):
        bus.send(bus.HERE, bus.THIS_PROCESS, SOCKET_SECONDS, tables[start : start + TABLES_AT_ONCE])


def polled(seat: Seat) -> None:
    bus.send(bus.HERE, seat.uid, POLL_SECONDS, [(seat.table_id, [seat.uid])])


def note(witness: str, seconds: int, tables: list[tuple[int, list[str]]]) -> set[int]:
    """Return the Tables at which someone has come or gone."""
    now, changed = time.monotonic(), set()
    with _lock:
        for table, seats in tables:
            before, witnesses = _here(table), _seen.setdefault(table, {})
            # A socket takes over from the same Seat's polls, so that closing it shows at once.
            for uid in seats:
                witnesses.pop(uid, None)
            witnesses[witness] = seats, now + seconds
            if _here(table) != before:
                changed.add(table)
    return changed


def forget_the_lapsed() -> None:
    now = time.monotonic()
    with _lock:
        for table, witnesses in list(_seen.items()):
            _seen[table] = {name: word for name, word in witnesses.items() if word[1] > now}
            if not _seen[table]:
                del _seen[table]


def roll_call(seat: Seat) -> SafeString:
    """Only a Dean is told who is here. For the others it is just a heartbeat."""
    with _lock:
        here = _here(seat.table_id) if seat.is_dean else set()
    return format_html('<hx-here data-seats="{}"></hx-here>', " ".join(sorted(here)))


def _here(table: int) -> set[str]:
    now = time.monotonic()
    return {uid for seats, until in _seen.get(table, {}).values() if until > now for uid in seats}
