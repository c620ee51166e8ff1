"""Fixtures for browser tests: the server, Chromium, and the people at a table."""

from functools import cached_property
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from services import chromium_on_path, whole_chromium_on_path

from tests.browser.harness.person import LAPTOP, PHONE, Person
from tests.browser.harness.profiles import Profiles
from tests.browser.harness.server import HOST, Server
from tests.support.processes.migrated import migrated

# The first two cost a second of CPU for each new person, on an address bar that nobody sees.
# Chromium reads only the last such flag, so the rest repeat what Playwright turns off.
UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    ThirdPartyStoragePartitioning RenderDocument SpareRendererForSitePerProcess
"""
# Starting processes, and passing messages between them, is most of what a short test costs.
FEWER_PROCESSES = """
    --disable-gpu --disable-software-rasterizer --in-process-gpu --num-raster-threads=1
    --enable-features=NetworkServiceInProcess2 --disable-site-isolation-trials --process-per-site
    --js-flags=--single-threaded --renderer-process-limit=1
"""
# With no memory for pixels, pages are laid out but not painted. Drop it to take a screenshot.
NO_PAINTING = "--force-gpu-mem-available-mb=1"
FLAGS = [
    "--no-proxy-server",
    f"--disable-features={','.join(UNWANTED.split())}",
    *FEWER_PROCESSES.split(),
    NO_PAINTING,
]


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(migrated(tmp_path_factory.mktemp("data")))
    yield running
    running.stop()
    assert running.errors.read_text() == ""


# Not for the session: Django refuses database access while Playwright's event loop is running.
@pytest.fixture(scope="package")
def browser():
    only_ours = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium_on_path(), args=[only_ours, *FLAGS]
        )


@pytest.fixture(scope="module")
def local_browser(browser):
    only_localhost = "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND"
    # With none on PATH, the channel picks Playwright's whole Chromium over its headless shell.
    launched = browser.browser_type.launch(
        executable_path=whole_chromium_on_path(), channel="chromium", args=[only_localhost, *FLAGS]
    )
    yield launched
    launched.close()


@pytest.fixture(scope="package")
def profiles(browser, server):
    return Profiles(browser, server)


@pytest.fixture
def visitor(profiles, server):
    people = []

    def arrive(size=PHONE, session=None, **settings):
        people.append(Person(profiles, server, size, session, **settings))
        return people[-1]

    server.call("load_dice")
    yield arrive
    for person in people:
        person.leave()
    assert [fault for person in people for fault in person.faults] == []


class Table:
    """The cast of tests/support/cast.py. Each opens a browser when a test first names them."""

    def __init__(self, server, visitor, setting="new_table"):
        self.server, self._visitor = server, visitor
        self.keys = server.call(setting)
        self.home = f"/c/{self.keys['uid']}/"

    def browser_of(self, who, size=PHONE):
        return self._visitor(size, self.keys["sessions"][who])

    def seat(self, who, size=PHONE):
        return self.browser_of(who, size).open(self.home).is_live()

    @cached_property
    def dean(self):
        return self.seat("dean", LAPTOP)

    @cached_property
    def margot(self):
        return self.seat("player")

    @cached_property
    def corvin(self):
        return self.seat("other_player")

    @cached_property
    def tv(self):
        return self._visitor(LAPTOP).open(self.keys["tv"]).is_live()

    @property
    def revision(self):
        return self.server.call("revision", self.keys["uid"])


@pytest.fixture
def table(server, visitor):
    return Table(server, visitor)


@pytest.fixture
def voyage(server, visitor):
    """The crew of tests/support/salt_cast.py."""
    return Table(server, visitor, "new_ship")
