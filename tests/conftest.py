"""Fixtures for all tests, and the marks that decide which run takes each test."""

import gc
import os
from pathlib import Path

import pytest
from django.db import connection
from django.template import Template
from django.utils import timezone
from hypothesis import settings

from tests.support import dice
from tests.support.built_once import built_once
from tests.support.call_stack import with_large_stack
from tests.support.cast import Cast
from tests.support.processes import migrated
from tests.support.processes.servers import running_cluster
from tests.support.salt_cast import Ship

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# Without it, Python would spend a fifth of the tests' time mapping memory.
pytest.Function.setup = with_large_stack(pytest.Function.setup)
pytest.Function.runtest = with_large_stack(pytest.Function.runtest)

# Each of these is about one of the two databases.
collect_ignore = ["faults/test_full_disk.py" if os.environ.get("TEST_DATABASE_URL") else "hosting"]
# These run only when they are named, as `bin/test --engines`, `--network` and `--package` do.
collect_ignore += ["engines", "network", "reach/program"]

DATABASE_FIXTURES = {"django_db_setup", "db", "transactional_db", "cluster"}
# The games' rules use the database only as a store, through queries that other tests also make.
# So a test in this folder, or a `slow` one, runs on PostgreSQL only if it is marked `postgres`.
GAME_RULES = Path(__file__).with_name("sheets")


def pytest_xdist_setupnodes():
    """Or every worker would make it at once."""
    migrated.template()


def pytest_collection_finish():
    """What is loaded by now is never garbage, and need not be searched for it."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _depends_on_the_database(item):
            item.add_marker(pytest.mark.postgres)
        if "cluster" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
    yield
    # The longest go first, so that the workers finish together.
    items.sort(key=lambda item: [not item.get_closest_marker(name) for name in ("browser", "slow")])


def _depends_on_the_database(item):
    if item.path.is_relative_to(GAME_RULES) or item.get_closest_marker("slow"):
        return False
    return DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """pytest-django calls it just before migrating, which then has nothing to do on SQLite."""
    if connection.vendor == "sqlite":
        with migrated.migrated_in_memory("file:memorydb_default?mode=memory&cache=shared"):
            yield
    else:
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_copies_of_template_contexts(django_test_environment):
    """Django would copy each one for `response.context`, which no test reads."""
    Template._render = lambda template, context: template.nodelist.render(context)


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


@pytest.fixture(params=["cast", "ship"])
def either(request, db):
    """A table of each game, with its two characters under the same names."""
    cast = request.getfixturevalue(request.param)
    is_ink = request.param == "cast"
    cast.hero, cast.friend = (cast.margot, cast.corvin) if is_ink else (cast.maren, cast.joss)
    cast.hero_name, cast.friend_name = ("Margot", "Corvin") if is_ink else ("Maren", "Joss")
    return cast


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running
