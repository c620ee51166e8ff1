"""Backup and clean-up jobs, which run in the background at start-up and then hourly."""

import logging
import threading
import time
from collections.abc import Callable
from itertools import count

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from bloodink_site.hosting import backups, sqlite_file
from bloodink_site.hosting.old_demos import delete_old_demos
from campaigns.chronicle.index import trigram_index
from campaigns.chronicle.versions.actions import delete_expired_pictures
from campaigns.home.actions import delete_orphaned_tables
from campaigns.models import Campaign
from campaigns.vaults.staging import settle_stalled_imports
from campaigns.vaults.uploads import delete_old_uploads
from rules import scheduling

INTERVAL_SECONDS = 3600

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_run_hourly, name="housekeeping", daemon=True).start()
    threading.Thread(target=_purge_after_erasures, name="purging", daemon=True).start()


def run_jobs(*, has_just_started: bool = False) -> None:
    """Each job must be safe to interrupt, and to run on several machines at once."""
    # Delete campaigns and pictures only after a backup. Skip that at start-up, so that after a
    # month offline people have an hour to open their demos.
    if _try_job("The daily backup", _back_up) and not has_just_started:
        _try_job("Deleting old demos", delete_old_demos)
        _try_job("Deleting pictures that were taken down", delete_expired_pictures)
    _try_job("Deleting unfinished imports", delete_orphaned_tables)
    _try_job("Deleting unfinished imports of notes", settle_stalled_imports)
    _try_job("Deleting old uploads of notes", delete_old_uploads)
    _try_job("Deleting unfinished backups", backups.delete_old_temp_folders)
    _try_job("Deleting expired sign-ins", SessionStore.clear_expired)


def _try_job(name: str, job: Callable[[], None]) -> bool:
    try:
        job()
    except Exception:
        logger.exception("%s failed, and will be tried again in an hour", name)
        return False
    return True


def _back_up() -> None:
    # An empty backup would count as today's, and block a useful one.
    if sqlite_file.is_configured() and Campaign.objects.exists():
        backups.back_up_daily()


def _run_hourly() -> None:
    for hours in count():
        with scheduling.job(is_slow=True):
            run_jobs(has_just_started=hours == 0)
        connection.close()
        time.sleep(INTERVAL_SECONDS)


def _purge_after_erasures() -> None:
    while True:
        trigram_index.purge_requested.clear()
        with scheduling.job(is_slow=True):
            _try_job("Purging erased words", trigram_index.purge_if_requested)
        connection.close()
        trigram_index.purge_requested.wait(INTERVAL_SECONDS)
