"""Fixtures for all tests, and the marks that decide which run takes each test."""

import os

import pytest
from django.utils import timezone
from hypothesis import settings

from tests.support import dice
from tests.support.built_once import built_once
from tests.support.cast import Cast
from tests.support.salt_cast import Ship
from tests.support.servers import running_cluster

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Each of these is about one of the two databases.
collect_ignore = ["faults/test_full_disk.py" if os.environ.get("TEST_DATABASE_URL") else "hosting"]
# These run only when they are named, as `bin/test --engines` and `bin/test --network` do.
collect_ignore += ["engines", "network"]

DATABASE_FIXTURES = {"django_db_setup", "db", "transactional_db", "cluster"}


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.postgres)
        if "cluster" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
    yield
    # The longest go first, so that the workers finish together.
    items.sort(key=lambda item: [not item.get_closest_marker(name) for name in ("browser", "slow")])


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
    return built_once(Cast)


@pytest.fixture
def ship(db):
    dice.load()
    return built_once(Ship)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running
