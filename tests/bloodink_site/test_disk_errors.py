"""What people are told when the disk fills or fails under a running server or command."""

import errno
import logging
import sqlite3

import pytest
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.test import Client

from bloodink_site.command import main
from bloodink_site.hosting import backups, startup
from bloodink_site.hosting.log_format import RedactingFormatter
from campaigns.models import SeatLink
from tests.support.cast import client_for


def failing_with(name, message):
    def fail(*_, **__):
        cause = sqlite3.DatabaseError(message)
        cause.sqlite_errorname, cause.sqlite_errorcode = name, getattr(sqlite3, name)
        raise DatabaseError(message) from cause

    return fail


def test_a_session_that_cannot_be_renewed_stops_no_reading(cast, monkeypatch):
    dean = client_for(cast.dean)
    session = dean.session
    session["played"] = "long ago"
    session.save()
    monkeypatch.setattr(Session, "save", failing_with("SQLITE_FULL", "database or disk is full"))
    assert dean.get(cast.url("table")).status_code == 200


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EDQUOT])
def test_a_backup_with_no_room_says_where(monkeypatch, tmp_path, code):
    def fail():
        raise OSError(code, "No room")

    monkeypatch.setattr(startup, "check_database", fail)
    with pytest.raises(SystemExit, match=f"disk is full, so nothing was saved to {tmp_path}"):
        main(["backup", str(tmp_path / "copy.db")])
    assert backups.known_backups() == []


def test_damage_that_is_met_in_play_is_named_on_the_page_and_in_the_log(db, monkeypatch, caplog):
    monkeypatch.setattr(SeatLink, "find", failing_with("SQLITE_CORRUPT", "image is malformed"))
    page = Client(raise_request_exception=False).get("/seat/key/")
    assert (page.status_code, "The database is damaged" in page.text) == (503, True)
    [record] = [each for each in caplog.records if each.levelno == logging.ERROR]
    assert "image is malformed" in RedactingFormatter().format(record)
