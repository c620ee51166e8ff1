"""Chores that the server does as it starts and then every hour, on a thread of their own."""

import logging
import threading
import time
from collections.abc import Callable
from itertools import count

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from bloodink_site import backups, sqlite_file
from bloodink_site.old_demos import delete_old_demos
from campaigns.actions.founding import erase_leftovers
from campaigns.actions.versions import purge_pictures
from campaigns.models import Campaign

EVERY_SECONDS = 3600

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_repeat, name="housekeeping", daemon=True).start()


def do_chores(*, has_just_started: bool = False) -> None:
    """Each can be cut short at any point, and on PostgreSQL several machines may run it at once."""
    # The backup must hold whatever is deleted. A server that has been off for a month gives its
    # tables an hour to be opened first.
    if _attempt("The daily backup", _back_up) and not has_just_started:
        _attempt("Deleting old demos", delete_old_demos)
        _attempt("Deleting pictures that were taken down", purge_pictures)
    _attempt("Deleting unfinished imports", erase_leftovers)
    _attempt("Deleting unfinished backups", backups.delete_old_drafts)
    _attempt("Deleting expired sign-ins", SessionStore.clear_expired)


def _attempt(name: str, chore: Callable[[], None]) -> bool:
    try:
        chore()
    except Exception:
        logger.exception("%s failed, and will be tried again in an hour", name)
        return False
    return True


def _back_up() -> None:
    # A backup of nothing would take the place of today's.
    if sqlite_file.in_use() and Campaign.objects.exists():
        backups.back_up_daily()


def _repeat() -> None:
    for hours in count():
        do_chores(has_just_started=hours == 0)
        connection.close()
        time.sleep(EVERY_SECONDS)
