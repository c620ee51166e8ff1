"""Slow jobs pause for quick ones. The clocks are scripted, and a pause is counted, not taken."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from campaigns.chronicle.markdown import rendering
from campaigns.chronicle.markdown.bounded_parser import BoundedMarkdown
from rules import scheduling
from rules.db.transactions import write_transaction
from rules.models import Table
from rules.scheduling import MAX_PAUSE_SECONDS, RUN_AFTER_PAUSE, SLOW_AFTER_SECONDS, give_way


@pytest.fixture
def clock(monkeypatch):
    """Each pause lasts as long as it may."""
    clock = SimpleNamespace(now=0, pauses=0)

    def wait_for(is_over, timeout):
        if not is_over():
            clock.pauses += 1
            clock.now += timeout

    monkeypatch.setattr(scheduling._quick_jobs_changed, "wait", partial(wait_for, lambda: False))
    monkeypatch.setattr(scheduling, "monotonic", lambda: clock.now)
    monkeypatch.setattr(scheduling, "thread_time", lambda: clock.now)
    monkeypatch.setattr(scheduling._quick_jobs_changed, "wait_for", wait_for)
    return clock


@contextmanager
def another_job(**kind):
    """Yield the thread that it is open on."""
    with ThreadPoolExecutor(1) as thread:
        job = scheduling.job(**kind)
        thread.submit(job.__enter__).result()
        try:
            yield thread
        finally:
            thread.submit(job.__exit__, None, None, None).result()


def test_a_job_pauses_only_once_it_has_become_slow(clock):
    with another_job(), scheduling.job():
        give_way()
        assert clock.pauses == 0
        clock.now += SLOW_AFTER_SECONDS
        give_way()
        assert clock.pauses == 1


def test_the_time_of_an_action_and_its_news_does_not_make_a_job_slow(clock):
    with another_job(), scheduling.job():
        with scheduling.without_pauses():
            clock.now += 10 * SLOW_AFTER_SECONDS
            give_way()
        give_way()
    assert clock.pauses == 0


def test_a_job_pauses_neither_for_itself_nor_for_a_slow_or_finished_one(clock):
    with another_job():
        pass
    with another_job(is_slow=True), scheduling.job():
        clock.now += SLOW_AFTER_SECONDS
        give_way()
    assert clock.pauses == 0


def test_a_stalled_job_holds_up_only_the_requests_that_come_in_its_turn(clock):
    with another_job():
        for _ in range(2):
            with scheduling.job():
                scheduling.wait_for_earlier_jobs()
    assert (clock.pauses, clock.now) == (1, scheduling.MAX_TURN_SECONDS)


def test_a_request_waits_for_those_that_are_queued_but_not_for_ever(clock):
    with another_job(), scheduling.job():
        scheduling._quick_jobs[0].turn_ends = float("inf")
        scheduling.wait_for_earlier_jobs()
    assert clock.now == scheduling.MAX_QUEUE_SECONDS


def test_a_request_waits_for_no_later_job_and_no_slow_one(clock):
    with another_job(is_slow=True), scheduling.job(), another_job():
        scheduling.wait_for_earlier_jobs()
    with another_job(), scheduling.job(is_slow=True):
        scheduling.wait_for_earlier_jobs()
    assert clock.pauses == 0


def test_a_waiting_request_lets_a_later_push_go_first(clock):
    with scheduling.job(), another_job(goes_first=True):
        scheduling.wait_for_earlier_jobs()
    assert (clock.pauses, clock.now) == (1, scheduling.MAX_TURN_SECONDS)


def test_threads_switch_sooner_only_beside_a_slow_job():
    usual = sys.getswitchinterval()
    with another_job():
        assert sys.getswitchinterval() == usual
        with another_job(is_slow=True):
            assert sys.getswitchinterval() < usual
        assert sys.getswitchinterval() == usual


def test_work_outside_a_job_never_pauses(clock):
    with another_job():
        give_way()
    assert clock.pauses == 0


def test_a_slow_job_gets_its_share_of_a_server_that_is_never_idle(clock):
    with another_job(), scheduling.job(is_slow=True):
        give_way()
        clock.now += MAX_PAUSE_SECONDS * RUN_AFTER_PAUSE / 2
        give_way()
        assert clock.pauses == 1
        clock.now += MAX_PAUSE_SECONDS * RUN_AFTER_PAUSE
        give_way()
        assert clock.pauses == 2


@pytest.mark.django_db(transaction=True)
def test_a_slow_job_pauses_before_a_query_or_the_write_lock_and_never_under_it(clock):
    with another_job(), scheduling.job(is_slow=True):
        Table.objects.count()
        assert clock.pauses == 1
        clock.now += 1
        with write_transaction():
            assert clock.pauses == 2
            clock.now += 1
            with write_transaction():
                Table.objects.count()
            transaction.on_commit(give_way)
        assert clock.pauses == 2
        give_way()
        assert clock.pauses == 3
    assert connection.execute_wrappers == []


def test_a_slow_job_does_not_pause_in_a_transaction_that_django_began(clock, db):
    with transaction.atomic(), another_job(), scheduling.job(is_slow=True):
        Table.objects.count()
    assert clock.pauses == 0


def test_parsing_markdown_pauses(clock):
    with another_job(), scheduling.job(is_slow=True):
        BoundedMarkdown({}).html("*Words*")
    assert clock.pauses == 1


def test_a_pause_ends_when_the_quick_job_waits_for_the_paused_one(monkeypatch):
    monkeypatch.setattr(scheduling, "MAX_PAUSE_SECONDS", None)
    lock = threading.Lock()

    def take_lock():
        with scheduling.holding(lock):
            return len(scheduling._quick_jobs)

    with another_job() as thread, scheduling.job(is_slow=True):
        with scheduling.holding(lock):
            quick_jobs_afterwards = thread.submit(take_lock)
            give_way()
        assert quick_jobs_afterwards.result() == 1


def test_readers_who_arrive_together_parse_a_page_once(monkeypatch):
    arrived, parsed, holding = threading.Semaphore(0), [], scheduling.holding

    def arrive(lock):
        arrived.release()
        return holding(lock)

    def parse_once_both_have_arrived(text):
        parsed.append(text)
        assert all(arrived.acquire(timeout=60) for _ in range(2))
        return "<p>Read together</p>"

    monkeypatch.setattr(scheduling, "holding", arrive)
    monkeypatch.setattr(rendering._MARKDOWN, "html", parse_once_both_have_arrived)
    with ThreadPoolExecutor(2) as threads:
        pages = set(threads.map(rendering.render_markdown, ["Read together"] * 2, [None] * 2))
    assert (pages, len(parsed)) == ({"<p>Read together</p>"}, 1)
