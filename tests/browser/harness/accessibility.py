"""Checking that a page passes axe-core in both themes, and fits its screen."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

INSPECTOR = Path(__file__).with_name("accessibility_checks.js").read_text()
TOO_WIDE = """[...document.querySelectorAll("html, .desk, .scroll, .tray-body, .scholars, .panel")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || "html")"""


def ask_inspector(page, function, *arguments):
    """Call a function of accessibility_checks.js, which is put in the page first if need be."""
    if not page.evaluate("'inspector' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n{INSPECTOR} }}")
    return page.evaluate(f"(all) => inspector.{function}(...all)", list(arguments))


def check(person, part="body"):
    person.is_idle()
    assert ask_inspector(person.page, "wcagViolations", part) == []
    assert person.page.evaluate(TOO_WIDE) == []
