"""Which Seats are connected. Each process reports its own, and reports expire if not renewed."""

import threading
import time

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.live import bus
from rules.models import Seat

RENEW_SECONDS = 10
SOCKET_EXPIRY_SECONDS = 25
# A polling page asks every two seconds.
POLL_EXPIRY_SECONDS = 6
# A PostgreSQL notification holds 8,000 bytes, and a full Table takes 500.
TABLES_PER_MESSAGE = 12

_lock = threading.Lock()
# By Table, then by reporter (a process, or a polling Seat): the Seats' uids, and the expiry time.
_reports: dict[int, dict[str, tuple[list[str], float]]] = {}


def publish_sockets(seats_by_table: dict[int, list[str]]) -> None:
    """Tell every process which Seats have a socket on this one."""
    tables = list(seats_by_table.items())
    for start in range(0, len(tables), TABLES_PER_MESSAGE):
        bus.publish(
            bus.PRESENCE,
            bus.THIS_PROCESS,
            SOCKET_EXPIRY_SECONDS,
            tables[start : start + TABLES_PER_MESSAGE],
        )


def publish_poll(seat: Seat) -> None:
    bus.publish(bus.PRESENCE, seat.uid, POLL_EXPIRY_SECONDS, [(seat.table_id, [seat.uid])])


def record_report(reporter: str, seconds: int, tables: list[tuple[int, list[str]]]) -> set[int]:
    """Store a report, and return the Tables at which someone has come or gone."""
    now, changed = time.monotonic(), set()
    with _lock:
        for table, seats in tables:
            before, reporters = _connected_seats(table), _reports.setdefault(table, {})
            # Forget these Seats' polls, so that closing their sockets shows at once.
            for uid in seats:
                reporters.pop(uid, None)
            reporters[reporter] = seats, now + seconds
            if _connected_seats(table) != before:
                changed.add(table)
    return changed


def forget_expired() -> None:
    now = time.monotonic()
    with _lock:
        for table, reporters in list(_reports.items()):
            _reports[table] = {
                name: report for name, report in reporters.items() if report[1] > now
            }
            if not _reports[table]:
                del _reports[table]


def presence_message(seat: Seat) -> SafeString:
    """Only a Dean is told who is here. For the others it is just a heartbeat."""
    with _lock:
        here = _connected_seats(seat.table_id) if seat.is_dean else set()
    return format_html('<hx-here data-seats="{}"></hx-here>', " ".join(sorted(here)))


def is_here(seat: Seat) -> bool:
    """Whether it has a live page in view, on any process. A hidden page closes its socket."""
    with _lock:
        return seat.uid in _connected_seats(seat.table_id)


def _connected_seats(table: int) -> set[str]:
    now = time.monotonic()
    return {
        uid for seats, until in _reports.get(table, {}).values() if until > now for uid in seats
    }
