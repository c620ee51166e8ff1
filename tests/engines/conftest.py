"""Fixtures for the tests in WebKit and Firefox."""

from contextlib import ExitStack, closing, contextmanager

import pytest

from tests.browser.harness.server import Server
from tests.engines.drivers import ENGINES
from tests.engines.person import Person
from tests.engines.proxy import Proxy
from tests.support.processes.migrated import migrated


def pytest_configure(config):
    # Selenium's driver for WebKit sets off Selenium's own warning.
    config.addinivalue_line("filterwarnings", "ignore:setting remote_server_addr")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(migrated(tmp_path_factory.mktemp("data")), settings="tests.engines.settings")
    yield running
    running.stop()
    assert running.errors.read_text() == ""


# Each engine has a worker to itself, so its browsers start once.
@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ENGINES],
)
def browsers(request, server, tmp_path_factory):
    """Gives the person at the first browser or the second, which starts when first asked for."""
    started = {}

    def person_at(number):
        if number not in started:
            network = stack.enter_context(closing(Proxy(server.port)))
            folder = tmp_path_factory.mktemp(request.param)
            driver = stack.enter_context(ENGINES[request.param](network.port, folder))
            started[number] = Person(driver, network, server)
        return started[number]

    with ExitStack() as stack:
        yield person_at


@contextmanager
def visiting(person, session=None):
    yield person.arrive(session)
    assert person.leave() == []


@pytest.fixture
def table(server):
    """The keys of tests/support/cast.py's table."""
    server.call("load_dice")
    keys = server.call("new_table")
    return keys | {"home": f"/c/{keys['uid']}/"}


@pytest.fixture
def guest(browsers):
    with visiting(browsers(1)) as person:
        yield person


@pytest.fixture
def margot(browsers, table):
    with visiting(browsers(1), table["sessions"]["player"]) as person:
        yield person.open(table["home"]).is_live()


@pytest.fixture
def dean(browsers, table):
    with visiting(browsers(2), table["sessions"]["dean"]) as person:
        yield person.open(table["home"]).is_live()


@pytest.fixture
def lodge(server, table):
    """The address of a Chronicle page that links to another."""
    page = server.call("engines.chronicle_setup.lodge_and_crypt", table["uid"])
    return f"{table['home']}#chronicle/{page}"
