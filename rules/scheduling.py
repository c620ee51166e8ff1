"""Deciding which job runs. A job is a request, a push or the hourly clean-up.

Python runs one thread at a time. A roll gives up its turn at every query and socket call, so
beside one busy thread it would spend most of its time waiting to get the turn back. So quick
requests run one after another, and slow jobs pause for them.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from time import monotonic, thread_time
from typing import Any

from django.db import connection

# A job is slow once it has used this much processor time outside `without_pauses`.
SLOW_AFTER_SECONDS = 0.015
MAX_PAUSE_SECONDS = 0.1
# A request waits for each earlier one only so long, since that may be waiting for a disk or a lock.
MAX_TURN_SECONDS = 0.075
MAX_QUEUE_SECONDS = 0.2
# After a pause, a job runs on for this fraction of it, so that it ends even on a busy server.
RUN_AFTER_PAUSE = 0.2
# How long a thread waits for its turn. The shorter costs throughput, so it is used only beside a
# slow job, for the stretches in which that cannot pause.
USUAL_SWITCH_SECONDS, SHORT_SWITCH_SECONDS = sys.getswitchinterval(), 0.001


@dataclass(eq=False)
class _Job:
    # The thread's processor time at which the job becomes slow.
    slow_at: float
    # The clock time after which later requests stop waiting for it.
    turn_ends: float
    # The clock time before which `give_way` does nothing.
    runs_until: float = 0
    may_pause: bool = True


class _ThisThread(threading.local):
    job: _Job | None = None


_this_thread = _ThisThread()
# Each is in order of arrival.
_quick_jobs: list[_Job] = []
_slow_jobs: list[_Job] = []
_quick_jobs_changed = threading.Condition()


@contextmanager
def job(*, is_slow: bool = False, goes_first: bool = False) -> Iterator[None]:
    """Run this thread's work as one job, which calls `give_way` before each query.

    With `goes_first`, the requests that are already waiting wait for this job too.
    """
    turn_ends = monotonic() + MAX_TURN_SECONDS
    _this_thread.job = started = _Job(thread_time() + SLOW_AFTER_SECONDS, turn_ends)
    _move(started, _slow_jobs if is_slow else _quick_jobs, to_front=goes_first)
    try:
        with connection.execute_wrapper(_give_way_and_execute):
            yield
    finally:
        _this_thread.job = None
        _move(started, None)


def wait_for_earlier_jobs() -> None:
    """Let quick jobs run in order of arrival. Interleaved, two rolls would both end late."""
    current, gives_up_at = _this_thread.job, monotonic() + MAX_QUEUE_SECONDS
    with _quick_jobs_changed:
        if current is None or current not in _quick_jobs:
            return
        current.turn_ends = inf
        while (left := min(gives_up_at, _last_turn_before(current)) - monotonic()) > 0:
            _quick_jobs_changed.wait(left)
        current.turn_ends = monotonic() + MAX_TURN_SECONDS
        _quick_jobs_changed.notify_all()


def _last_turn_before(later: _Job) -> float:
    return max((each.turn_ends for each in _quick_jobs[: _quick_jobs.index(later)]), default=0)


def give_way() -> None:
    """Pause if this job is slow and a quick one is running. Call it in any long loop."""
    current = _this_thread.job
    if current is None or not _quick_jobs or (now := monotonic()) < current.runs_until:
        return
    if current in _quick_jobs and current.may_pause:
        if (left := current.slow_at - thread_time()) > 0:
            current.runs_until = now + left
            return
        _move(current, _slow_jobs)
    # A transaction holds locks that the quick jobs may need.
    if current.may_pause and not connection.in_atomic_block:
        with _quick_jobs_changed:
            _quick_jobs_changed.wait_for(lambda: not _quick_jobs, MAX_PAUSE_SECONDS)
        resumed = monotonic()
        current.runs_until = resumed + (resumed - now) * RUN_AFTER_PAUSE


@contextmanager
def without_pauses() -> Iterator[None]:
    """For an action or its news, which others wait for. This time does not make a job slow."""
    current = _this_thread.job
    if current is None or not current.may_pause:
        yield
        return
    current.may_pause, began = False, thread_time()
    try:
        yield
    finally:
        current.may_pause = True
        current.slow_at += thread_time() - began


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    """Like `with lock`, for a lock whose holder may pause. It never pauses for those who wait."""
    if not lock.acquire(blocking=False):
        current = _this_thread.job
        if current is not None and current in _quick_jobs:
            _move(current, None)
            lock.acquire()
            _move(current, _quick_jobs)
        else:
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _move(moved: _Job, to: list[_Job] | None, *, to_front: bool = False) -> None:
    """Count it among the quick jobs, the slow jobs or neither."""
    with _quick_jobs_changed:
        for jobs in (_quick_jobs, _slow_jobs):
            if moved in jobs:
                jobs.remove(moved)
        if to is not None:
            to.insert(0 if to_front else len(to), moved)
        sys.setswitchinterval(SHORT_SWITCH_SECONDS if _slow_jobs else USUAL_SWITCH_SECONDS)
        _quick_jobs_changed.notify_all()


def _give_way_and_execute(execute: Callable[..., Any], *statement: Any) -> Any:
    give_way()
    return execute(*statement)
