"""`Person`: one user's Chromium page, with the taps and checks that tests make on it."""

import json
import os
import re
from pathlib import Path

from playwright.sync_api import expect

PHONE, LAPTOP = (390, 844), (1440, 900)
# Longer limits for static/js/base/timings.js, in ms, so that a slow machine loses no race.
# A name that it does not know is an error in the page, which fails the test.
LONG_TIMINGS = {
    "requestTimeout": 160_000,
    "saveBeforeTap": 60_000,
    "wordComposition": 60_000,
    "peekCover": 200_000,
    "awayNotice": 300_000,
}
BUSY_MARKER = Path(__file__).with_name("busy_marker.js")
DELAY_MESSAGES = Path(__file__).with_name("delay_messages.js").read_text()
BUSY = "[data-busy]:not([data-held])"
LONGEST_WAIT_MS = 60_000

expect.set_options(timeout=LONGEST_WAIT_MS)


class Person:
    def __init__(self, browser, server, size, session=None, **settings):
        self.server = server
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            **{"reduced_motion": "reduce", "color_scheme": "dark"} | settings,
        )
        if session:
            self.context.add_cookies(
                [{"name": "bloodink_session", "value": session, "url": server.url}]
            )
        self.context.set_default_timeout(LONGEST_WAIT_MS)
        self.taps = 0
        self.faults = []
        self.move_to_new_tab()
        server.visitors.append(self)

    def move_to_new_tab(self):
        self.page = self.new_tab()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_fault)

    def new_tab(self):
        page = self.context.new_page()
        page.add_init_script(f"window.timingOverrides = {json.dumps(LONG_TIMINGS)}")
        page.add_init_script(path=BUSY_MARKER)
        if late := os.environ.get("LATE"):
            page.add_init_script(f"({DELAY_MESSAGES})({late!r})")
        return page

    def leave(self):
        self.server.visitors.remove(self)
        self.context.close()

    def _note_fault(self, message):
        # htmx catches what our scripts throw, so it never reaches the page as an error.
        thrown = "htmx:error" in message.text and "Failed to fetch" not in message.text
        if thrown or "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, path):
        self.page.goto(path if path.startswith("http") else self.server.url + path)
        return self

    def is_live(self, connection="socket"):
        """Asserting the socket keeps a test from passing by polling."""
        expect(self.page.locator("body")).to_have_attribute("data-connection", connection)
        return self

    def go_private(self):
        self.tap("Only I see this screen", ".bar")
        expect(self.at("body[data-private]")).to_be_visible()
        return self.is_live()

    def at(self, selector):
        return self.page.locator(selector)

    def _once_idle(self, selector):
        return self.at(f"html:not({BUSY})").locator(selector)

    def control(self, name, within="body", role="button", exact=False):
        if role == "summary":
            return self._once_idle(within).locator("summary", has_text=name).first
        return self._once_idle(within).get_by_role(role, name=name, exact=exact).first

    def tap(self, name, within="body", role="button", exact=False):
        self.taps += 1
        self.server.wait_until_idle()
        self.control(name, within, role, exact).click()

    def double_tap(self, control, gap=150, between=lambda: None):
        """Two single taps at one place, which is all that iOS reports."""
        control.hover()
        box = control.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.click(*place)
        between()
        self.page.evaluate(f"window.tapGap = {gap}")
        self.page.mouse.click(*place)
        self.page.evaluate("delete window.tapGap")

    def tick(self, name, role="checkbox"):
        self.tap(re.compile(f"^{name}"), "#tray", role)

    def field(self, label, within="body"):
        return self._once_idle(within).get_by_label(label, exact=True)

    def sees(self, text, within="body"):
        expect(self.at(within).get_by_text(text).locator("visible=true").first).to_be_visible()

    def roll(self, skill, *faces):
        self.tap(skill, ".desk")
        self.press_roll(*faces)

    def press_roll(self, *faces):
        self.server.call("load_dice", *faces)
        self.tap("Roll", "#tray .go")
        expect(self.at("#claim")).to_have_count(0)

    def type_faces(self, *faces):
        for typed, face in enumerate(faces):
            expect(self.at(".typed > b")).to_have_count(typed)
            self.tap(str(face), "#tray .keypad", exact=True)

    def close_tray(self):
        self.is_idle()
        self.page.keyboard.press("Escape")

    def lose_next_reply(self):
        """The request arrives, but the page hears nothing and sends it again.

        The unread mark is spared, since the page sends that in its own time.
        """
        self.page.evaluate(
            """() => {
                const send = fetch;
                window.fetch = async (address, options) => {
                    const reply = await send(address, options);
                    if (options.method !== "POST" || address.endsWith("/unread/")) return reply;
                    window.fetch = send;
                    throw new TypeError("Failed to fetch");
                };
            }"""
        )

    def is_idle(self):
        """Every reply has been drawn, unless the test is holding it back or has gone offline."""
        expect(self.at(f"html{BUSY}")).to_have_count(0)

    def hold_requests(self):
        self.page.evaluate(
            """() => {
                const send = fetch;
                const held = new Promise((resolve) => (window.release = resolve));
                window.fetch = (...request) => held.then(() => send(...request));
                document.documentElement.dataset.held = true;
            }"""
        )

    def release_requests(self):
        self.page.evaluate("delete document.documentElement.dataset.held; release()")

    def set_asleep(self, asleep):
        """A headless page is never hidden, so this says what a locked phone would."""
        self.server.wait_until_idle()
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            asleep,
        )


def summary_of(name):
    return f'.summary[aria-label="{name}"]'
