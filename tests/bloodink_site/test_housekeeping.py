"""Daily backups, and demos that nobody opens any more."""

import os
import sqlite3
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from bloodink_site.hosting import backups, housekeeping, sqlite_file
from campaigns.chronicle.index import trigram_index
from campaigns.models import Campaign
from rules.models import Table
from tests.support.processes.host_command import execute


@pytest.fixture
def pass_days(monkeypatch):
    def move_on(days):
        later = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return move_on


@pytest.fixture
def database(settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path
    file = tmp_path / "bloodink.db"
    execute(file, "CREATE TABLE played AS SELECT 1")
    monkeypatch.setattr(sqlite_file, "path", lambda: file)
    return file


def kept():
    return sorted(each.name for each in backups.folder().iterdir())


def today():
    return f"automatic-{timezone.now():%Y-%m-%d}.db"


def test_one_backup_is_made_a_day_and_seven_are_kept(database, pass_days):
    (backups.folder() / "before-migration-1").mkdir(parents=True)
    made = []
    for _ in range(9):
        pass_days(3)
        backups.back_up_daily()
        backups.back_up_daily()
        made.append(today())
    assert kept() == [*made[2:], "before-migration-1"]
    pass_days(-400)
    backups.back_up_daily()
    assert kept() == [today(), *made[3:], "before-migration-1"]


def test_a_backup_that_fails_removes_no_earlier_one(database, pass_days, monkeypatch):
    for _ in range(7):
        backups.back_up_daily()
        pass_days(1)
    before = kept()
    database.write_text("ruined" * 100)
    with pytest.raises(sqlite3.DatabaseError):
        backups.back_up_daily()
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(OSError, match="too full for a backup and for play"):
        backups.back_up_daily()
    assert kept() == before


def test_only_a_draft_that_was_abandoned_is_deleted(database):
    for name in (".draft-old", ".draft-new"):
        (backups.folder() / name).mkdir(parents=True)
    os.utime(backups.folder() / ".draft-old", (0, 0))
    backups.delete_old_temp_folders()
    assert kept() == [".draft-new"]


def test_a_chore_that_fails_is_logged_and_the_rest_are_done(
    cast, database, monkeypatch, caplog, pass_days
):
    monkeypatch.setattr(sqlite_file, "is_configured", lambda: True)
    database.write_text("ruined" * 100)
    leftover = Table.objects.create()
    pass_days(2)
    housekeeping.run_jobs()
    assert "The daily backup failed" in caplog.text
    assert not Table.objects.filter(pk=leftover.pk).exists()


@pytest.mark.parametrize("game", ["ink", "salt"])
def test_a_demo_goes_after_thirty_days_in_which_nobody_even_read_it(cast, client, pass_days, game):
    page = client.post("/demo/", {"game": game}, follow=True).request["PATH_INFO"]
    others = set(Campaign.objects.exclude(kind=Campaign.Kind.DEMO))
    for _ in range(2):
        pass_days(30)
        housekeeping.run_jobs()
        assert client.get(page).status_code == 200
    pass_days(31)
    housekeeping.run_jobs()
    assert client.get(page).status_code == 404
    assert set(Campaign.objects.all()) == others
    assert Table.objects.count() == len(others)


def test_a_demo_from_an_earlier_release_is_counted_from_the_upgrade(cast, pass_days):
    demo = Campaign.objects.filter(table=cast.table)
    demo.update(kind=Campaign.Kind.DEMO)
    pass_days(400)
    housekeeping.run_jobs()
    assert demo.exists()
    pass_days(31)
    housekeeping.run_jobs()
    assert not demo.exists()


def test_no_demo_goes_at_the_start_or_while_no_backup_can_be_made(
    cast, database, monkeypatch, pass_days
):
    demo = Campaign.objects.filter(table=cast.table)
    demo.update(kind=Campaign.Kind.DEMO)
    housekeeping.run_jobs()
    pass_days(31)
    housekeeping.run_jobs(has_just_started=True)
    monkeypatch.setattr(sqlite_file, "is_configured", lambda: True)
    database.write_text("ruined" * 100)
    housekeeping.run_jobs()
    assert demo.exists()


def test_erased_words_are_purged_at_the_start_and_after_each_waking(monkeypatch):
    steps = []

    def wait(seconds):
        steps.append("wait")
        if steps.count("wait") == 2:
            raise SystemExit

    monkeypatch.setattr(trigram_index, "purge_if_requested", lambda: steps.append("purge"))
    monkeypatch.setattr(trigram_index.purge_requested, "wait", wait)
    monkeypatch.setattr(housekeeping, "connection", SimpleNamespace(close=lambda: None))
    with pytest.raises(SystemExit):
        housekeeping._purge_after_erasures()
    assert steps == ["purge", "wait", "purge", "wait"]
