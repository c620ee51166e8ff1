"""What a machine can check of the look: contrast, labels, motion, and nothing off the edge."""

import json

import pytest
from playwright.sync_api import expect
from rcssmin import cssmin

from tests.browser.harness.accessibility import ask_inspector, check
from tests.browser.harness.person import LAPTOP, PHONE
from tests.browser.harness.server import ROOT

# Boxes whose content runs out of them, except for those that are meant to scroll or be cut short.
SPILLING = """[...document.querySelectorAll("html, body *:not(svg *, input, textarea, .die)")]
    .filter((box) => !box.matches(".tools, #turns, .turn-strip, .foes-seen, .steps"))
    .filter((box) => {
        const { overflowX, textOverflow, clipPath } = getComputedStyle(box);
        // Ornaments and bare buttons hang a little into the margin.
        const slack = overflowX === "visible" ? 14 : 0;
        return box.clientWidth && box.scrollWidth > box.clientWidth + slack
            && textOverflow === "clip" && clipPath === "none";
    }).map((box) => box.outerHTML.slice(0, 90))"""
OPEN_TRAY = """(address) => new Promise((done) => {
    const button = document.body.appendChild(document.createElement("button"));
    button.setAttribute("hx-get", address);
    htmx.process(button);
    button.addEventListener("htmx:finally:request", ({ detail }) => {
        button.remove();
        done(detail.ctx.response.status);
    });
    button.click();
})"""
# The length of each motion that has begun since this was last asked.
MOVED = """document.getAnimations().map((motion) => {
    const { endTime } = motion.effect.getComputedTiming();
    motion.finish();
    return motion.effect.target.closest(".die, .pipped, .pip, .boxes") && endTime;
}).filter(Boolean)"""
SIZE_OF = """async (src) => {
    const picture = Object.assign(new Image(), { src });
    await picture.decode();
    return `${picture.naturalWidth}x${picture.naturalHeight}`;
}"""
RULES_IN = """(text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    const selectors = (rule) => [rule.selectorText, ...[...(rule.cssRules ?? [])].map(selectors)];
    return selectors(sheet).flat(Infinity);
}"""


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_main_pages_are_accessible_and_fit(visitor, size):
    guest = visitor(size).open("/")
    check(guest)
    guest.tap("The Dean’s chair")
    check(guest.is_live())
    guest.open("/").tap("A player’s chair")
    check(guest.is_live())
    guest.tap("Roll it")
    guest.sees("Asked of you", "#tray")
    check(guest, "#tray")
    guest.press_roll(9, 3, 2)
    check(guest, "#tray, #spotlight")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_fight_an_inquiry_and_the_chronicle_are_accessible_and_fit(visitor, size):
    dean = visitor(size).open("/")
    dean.tap("The Dean’s chair")
    dean.is_live().tap("Staged…")
    dean.tap("Reveal…", "#tray", role="summary")
    dean.tap("Yes, to the whole table")
    dean.tap("Attacks…")
    dean.tap("Corvin", "#tray")
    dean.close_tray()
    check(dean, "#turns, #foes")
    dean.tap("Inquiries")
    check(dean, "#inquiries")
    dean.tap("Chronicle")
    dean.sees("Loose ends", "#leaf")
    check(dean, "#chronicle")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_the_editor_of_the_pack_is_accessible_and_fits(table, size):
    dean = table.seat("dean", size)
    if size == PHONE:
        dean.tap("More")
    for link in ("Content", "Occultist", "Night Reading"):
        dean.tap(link, role="link")
        dean.page.wait_for_load_state()
        check(dean)
    check(dean.open(f"{table.home}content/paste/?section=foes"))


@pytest.mark.parametrize("crowd", ["college", "ship"])
def test_nothing_spills_at_a_crowded_table(server, visitor, crowd):
    keys = server.call(f"support.setups.full_tables.{crowd}")
    for who, trays in keys["trays"].items():
        person = visitor(LAPTOP, keys[who]).open(keys["home"]).is_live()
        assert person.page.evaluate(SPILLING) == []
        person.page.set_viewport_size({"width": 320, "height": 568})
        for tab in person.at(".tabs [data-opens-tab]").all():
            tab.click()
            assert person.page.evaluate(SPILLING) == [], tab.inner_text()
        expect(person.at("#leaf .leaf")).to_be_visible()
        for address in trays:
            assert person.page.evaluate(OPEN_TRAY, address) == 200
            assert person.page.evaluate(SPILLING) == [], address
            if person.at("#guessing").count():
                for part in (".stepper", ".chance", ".primary"):
                    expect(person.at(f"#guessing {part}")).to_be_in_viewport(ratio=1)

    tv = visitor(LAPTOP).open(keys["tv"]).is_live()
    assert tv.page.evaluate(SPILLING) == []
    expect(tv.at("#spotlight .card")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("game", ["ink", "salt"])
def test_nothing_spills_on_any_page_on_a_laptop(server, visitor, game):
    table = server.call("browser.setups.tour.busy_table", game)
    dean = visitor(LAPTOP, table["dean"]).open("/")
    pages = ask_inspector(dean.page, "sort", table["addresses"])["pages"]
    assert any("memorial" in page for page in pages)
    # A printed page hides on purpose what does not fit on it.
    for page in (each for each in pages if "/print/" not in each):
        assert dean.open(page).page.evaluate(SPILLING) == [], page


def test_the_find_box_in_the_bar_leads_to_the_chronicles(table):
    table.dean.at(".finder").click()
    expect(table.dean.at("#find")).to_be_focused()


def test_minifying_changes_no_selector(visitor):
    """In a nested rule, rcssmin takes `a :is(b)` for a declaration and drops the space."""
    page = visitor().page
    styles = "".join(file.read_text("utf-8") for file in sorted(ROOT.glob("static/css/**/*.css")))
    written = page.evaluate(RULES_IN, styles)
    assert ".card" in written
    assert page.evaluate(RULES_IN, cssmin(styles)) == written


def watching(person, motion):
    """Stop the page's clock, so that no motion can end before it is noticed."""
    person.page.emulate_media(reduced_motion=motion)
    clock = person.context.new_cdp_session(person.page)
    clock.send("Animation.enable")
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    return person


def test_dice_and_ink_move_briefly_and_only_when_new(table):
    margot = watching(table.margot, "no-preference")
    tv = watching(table.tv, "reduce")
    margot.roll("Rhetoric", 5, 2)
    margot.sees("Success", "#tray")
    dice = margot.page.evaluate(MOVED)
    assert len(dice) == 2
    tv.sees("Success", "#spotlight")
    assert tv.page.evaluate(MOVED) == []

    margot.close_tray()
    margot.at("#newest button").click()
    margot.sees("Success", "#tray")
    assert margot.page.evaluate(MOVED) == []
    margot.tap("Story", ".tabs")
    assert margot.page.evaluate(MOVED) == []

    margot.tap("Scholar", ".tabs")
    margot.at(".stress .boxes button").first.click()
    expect(margot.at(".stress .boxes [aria-pressed=true]")).to_have_count(1)
    ink = margot.page.evaluate(MOVED)
    assert ink
    assert max(dice + ink) < 600

    margot.page.emulate_media(reduced_motion="reduce")
    margot.at(".stress .boxes button").nth(1).click()
    expect(margot.at(".stress .boxes [aria-pressed=true]")).to_have_count(2)
    assert margot.page.evaluate(MOVED) == []

    watching(tv, "no-preference").page.reload()
    tv.is_live().sees("Success", "#spotlight")
    assert tv.page.evaluate(MOVED) == []


def test_the_browser_reads_the_manifest_and_finds_its_icons(visitor):
    guest = visitor().open("/")
    found = guest.context.new_cdp_session(guest.page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = json.loads(found["data"])
    assert (manifest["name"], manifest["start_url"]) == ("Blood & Ink", "/")

    sizes = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    assert set(sizes.values()) == {"192x192", "512x512"}
    sizes[guest.at("[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    sizes["/favicon.ico"] = "48x48"
    assert {address: guest.page.evaluate(SIZE_OF, address) for address in sizes} == sizes


@pytest.mark.parametrize(
    ("colour", "fault"), [("#222", "color-contrast"), ("#eee", "in the light theme, color")]
)
def test_the_check_finds_faint_text_in_either_theme(table, colour, fault):
    dean = table.dean
    dean.tap("Seats")
    dean.sees("Seats", "#tray")
    rule = f"#tray h2 {{ color: {colour} }}"
    dean.page.evaluate("(rule) => document.styleSheets[0].insertRule(rule)", rule)
    [found] = ask_inspector(dean.page, "wcagViolations", "#tray")
    assert found.startswith(fault)
