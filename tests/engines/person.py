"""A person at WebKit or Firefox, through WebDriver: Playwright drives only its own builds."""

from selenium.common.exceptions import (
    JavascriptException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness.person import LONGEST_WAIT_MS, PHONE

# Both come of asking while the page is being replaced.
PASSING = (JavascriptException, StaleElementReferenceException)


class Person:
    def __init__(self, driver, network, server):
        self.driver, self.network, self.server = driver, network, server

    def arrive(self, session=None):
        """As someone new, or as the owner of that session."""
        self.driver.get(f"{self.server.url}/healthz")
        self.driver.delete_all_cookies()
        if session:
            self.driver.add_cookie({"name": "bloodink_session", "value": session, "path": "/"})
        return self

    def leave(self):
        """Return what the pages' scripts have thrown."""
        self.driver.get(f"{self.server.url}/healthz")
        faults = self.ask("sessionStorage.faults ?? ''")
        self.driver.execute_script("sessionStorage.clear(); localStorage.clear()")
        return faults.splitlines()

    def ask(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def until(self, expression, *arguments):
        return self.wait(lambda: self.ask(expression, *arguments), f"{expression} {arguments}")

    def wait(self, condition, what):
        wait = WebDriverWait(self.driver, LONGEST_WAIT_MS / 1000, 0.05, PASSING)
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            page = self.ask("document.body.innerText")
            raise AssertionError(f"Never true: {what}\n{self.driver.current_url}\n{page}") from None

    def open(self, path, size=PHONE):
        self.driver.get(self.server.url + path)
        return self.resize(size)

    def resize(self, size):
        self.driver.resize(*size)
        self.until("innerHeight === arguments[0]", size[1])
        return self

    def is_live(self):
        self.until("document.body.dataset.connection === 'socket'")
        return self

    def is_idle(self):
        self.until("tester.isIdle()")

    def at(self, selector):
        return self.until("tester.shown(arguments[0])[0]", selector)

    def control(self, name, within="body"):
        return self.until("tester.control(...arguments)", name, within)

    def field(self, label):
        return self.at(f':is(input, textarea)[aria-label="{label}"]')

    def sees(self, text, within="body"):
        self.until("tester.text(arguments[1]).includes(arguments[0])", text, within)

    def sees_no(self, selector):
        self.until("!tester.shown(arguments[0]).length", selector)

    def tap(self, name, within="body"):
        self.is_idle()
        self.tap_at_once(name, within)

    def tap_at_once(self, name, within="body"):
        """Without waiting for replies, for when the network is lost."""
        self.wait(lambda: self.control(name, within).click() or True, f"a tap on {name}")

    def double_tap(self, control):
        """By the page's clock they are 150 ms apart, yet the first is answered in between."""
        tap = ActionChains(self.driver, duration=0)
        self.ask("arguments[0].scrollIntoView({ block: 'center' })", control)
        tap.move_to_element(control).click().perform()
        self.is_idle()
        self.ask("window.tapGap = 150")
        tap.click().perform()
        self.ask("delete window.tapGap")

    def reloads(self, act):
        self.is_idle()
        self.ask("window.isOldPage = true")
        act()
        self.until("!window.isOldPage")
        return self.is_live()

    def press(self, keys):
        ActionChains(self.driver, duration=0).send_keys(keys).perform()
