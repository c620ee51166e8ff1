"""The downloaded copy, the copy that the service worker keeps, upgrades, and the app's code."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import Table
from tests.browser.harness.person import PHONE, Person
from tests.browser.harness.server import LocalServer
from tests.support.processes.migrated import migrated

KEPT = """async () => {
  const names = await caches.keys();
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map(({ url }) => new URL(url).pathname);
}"""


class PocketServer(LocalServer):
    def start(self):
        super().start()
        self.stage("treat_as_lasting_https")

    def stage(self, name, *arguments):
        return self.call(f"browser.setups.pocket.{name}", *arguments)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    running = PocketServer(migrated(tmp_path_factory.mktemp("pocket")))
    yield running
    running.stop()
    assert running.errors.read_text() == ""


@pytest.fixture
def arrive(local_browser, site):
    people = []

    def arrive(size=PHONE, session=None):
        people.append(Person(local_browser, site, size, session))
        return people[-1]

    yield arrive
    for person in people:
        person.leave()
    assert [fault for person in people for fault in person.faults] == []


@pytest.fixture
def table(site, arrive):
    return Table(site, arrive)


@contextmanager
def proxy_answering(port, status):
    class Away(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Away) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        yield
        proxy.shutdown()


def open_pocket(person):
    person.tap("More")
    person.tap("In your pocket", "#tray")


def save_copy(person):
    open_pocket(person)
    expect(person.at("#offline-copy")).to_contain_text("It is up to date.")
    person.tap("Close", "#tray")


def kept_pages(person):
    return [each for each in person.page.evaluate(KEPT) if not each.startswith("/static/")]


def wait_for_caches(person, condition):
    """Playwright's own wait takes a promise for a true answer."""
    person.page.evaluate(f"""async () => {{
      const end = Date.now() + 30_000;
      while (!(await ({condition})())) {{
        if (Date.now() > end) throw new Error(`The caches stayed: ${{await caches.keys()}}`);
      }}
    }}""")


def has_forgotten(person):
    wait_for_caches(person, f"async () => !(await ({KEPT})()).some((e) => e.startsWith('/c/'))")


def test_the_download_reads_on_a_small_phone_and_asks_for_nothing(table, local_browser, tmp_path):
    save_copy(table.margot)
    open_pocket(table.margot)
    with table.margot.page.expect_download() as download:
        table.margot.tap("Download my copy", "#tray", "link")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    size, asked = {"width": 320, "height": 568}, []
    with local_browser.new_context(viewport=size, offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.goto(file.as_uri())
        expect(page.get_by_role("heading", name="Margot")).to_be_in_viewport()
        page.get_by_role("navigation").get_by_role("link", name="Rules").click()
        expect(page.get_by_role("heading", name="The rules", exact=True)).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert asked == [file.as_uri()]


def test_the_copy_opens_while_the_server_is_away(site, table, arrive):
    margot, uid = table.margot, table.keys["uid"]
    save_copy(margot)
    site.stage("write_note", uid, "A later thought")
    save_copy(margot)
    assert kept_pages(margot) == [f"{table.home}pocket/copy/"]
    voyage = Table(site, arrive, "new_ship")
    site.stage("seat_player_elsewhere", uid, voyage.keys["uid"])
    save_copy(margot.open(voyage.home).is_live())
    margot.open(table.home).is_live()

    site.stop()
    try:
        margot.page.get_by_role("button", name="My copy").click()
        expect(margot.at(".offline")).to_contain_text("This copy was saved a moment ago.")
        expect(margot.at("#notes")).to_contain_text("A later thought")
        for status in (502, 530):
            with proxy_answering(site.port, status):
                expect(margot.open("/").at("a.choice")).to_have_count(2)
                margot.at(f"a[href='{voyage.home}']").click()
                expect(margot.at("html.salt .offline")).to_be_visible()
    finally:
        site.visitors.remove(margot)
        site.start()
        site.visitors.append(margot)
    margot.page.get_by_role("link", name="Try again").click()
    margot.is_live()


def test_signing_out_forgets_the_copy(table):
    save_copy(margot := table.margot)
    margot.open("/sign-out/").at("form").get_by_role("button", name="Sign out").first.click()
    expect(margot.page.get_by_role("link", name="Sign in")).to_be_visible()
    has_forgotten(margot)


@pytest.mark.parametrize("change", ["remove_player", "promote_player"])
def test_the_next_contact_forgets_the_copy_of_a_changed_seat(site, table, change):
    save_copy(margot := table.margot)
    margot.open("/healthz")
    site.stage(change, table.keys["uid"])
    assert kept_pages(margot)
    has_forgotten(margot.open(table.home))


def test_an_upgrade_reloads_an_open_page_once_its_form_is_closed(site, table):
    save_copy(margot := table.margot)
    margot.page.clock.install()
    open_pocket(margot)
    site.stage("upgrade", "next")
    with margot.page.expect_response(lambda response: "/upgrade." in response.url):
        margot.page.evaluate("dispatchEvent(new Event('offline'))")
    margot.is_live().page.clock.run_for(2000)
    expect(margot.at("body")).not_to_have_attribute("data-version", "next")
    margot.tap("Close", "#tray")
    expect(margot.at("body")).to_have_attribute("data-version", "next")
    # A browser fetches the new worker in its own time, unless it is asked to.
    is_replaced = """async () => {
      await (await navigator.serviceWorker.ready).update().catch(() => {});
      return `${(await caches.keys()).sort()}` === "pocket-copies,pocket-files-next";
    }"""
    wait_for_caches(margot, is_replaced)


def test_a_code_from_the_browser_signs_in_the_app(table, arrive):
    open_pocket(table.margot)
    table.margot.tap("Show a code for the app", "#tray")
    code = table.margot.at("#app-code").inner_text()
    app = arrive().open("/app-code/")
    app.page.get_by_label("Code from your browser").fill(code)
    app.tap("Open my tables")
    expect(app.at("main")).to_contain_text("Margot")
