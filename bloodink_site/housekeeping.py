"""Chores that the server does as it starts and then every hour, on a thread of their own."""

import logging
import threading
import time
from collections.abc import Callable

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


def do_chores() -> None:
    """Each can be cut short at any point, and on PostgreSQL several machines may run it at once."""
    # The backup is first, so that it holds whatever the others delete.
    chores: dict[str, Callable[[], None]] = {
        "The daily backup": _back_up,
        "Deleting old demos": delete_old_demos,
        "Deleting pictures that were taken down": purge_pictures,
        "Deleting unfinished imports": erase_leftovers,
        "Deleting unfinished backups": backups.delete_old_drafts,
        "Deleting expired sign-ins": SessionStore.clear_expired,
    }
    for name, chore in chores.items():
        try:
            chore()
        except Exception:
            logger.exception("%s failed, and will be tried again in an hour", name)


def _back_up() -> None:
    # A backup of nothing would take the place of today's.
    if sqlite_file.in_use() and Campaign.objects.exists():
        backups.back_up_daily()


def _repeat() -> None:
    while True:
        do_chores()
        connection.close()
        time.sleep(EVERY_SECONDS)
