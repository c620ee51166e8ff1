"""The server refuses a SQLite that is too old for its SQL."""

import sqlite3

import pytest
from django.core.management import CommandError

from bloodink_site.hosting import sqlite_file, startup


def test_an_old_sqlite_is_refused_before_the_database_is_opened(monkeypatch):
    monkeypatch.setattr(sqlite_file, "is_configured", lambda: True)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(CommandError, match=r"SQLite 3\.35 or newer .* has 3\.34\.1"):
        startup.open_database()
