import os

import pytest
from django.utils import timezone
from hypothesis import settings

from tests import dice
from tests.cast import Cast
from tests.club import club_in
from tests.ship import Ship

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Each of these is about one of the two databases.
collect_ignore = ["faults/test_full_disk.py" if os.environ.get("TEST_DATABASE_URL") else "hosting"]
# These run only when they are named, as `bin/test --engines` and `bin/test --network` do.
collect_ignore += ["engines", "network"]


@pytest.fixture(autouse=True)
def _usual_umask():
    """The command tightens it, and some tests run the command in this process."""
    yield
    os.umask(0o022)


@pytest.fixture
def stopped_clock(monkeypatch):
    """For tests that compare two loads, or count queries: no minute or day turns between them."""
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


@pytest.fixture
def cast(db):
    dice.load()
    return Cast()


@pytest.fixture
def ship(db):
    dice.load()
    return Ship()


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with club_in(tmp_path_factory.mktemp("club")) as running:
        yield running
