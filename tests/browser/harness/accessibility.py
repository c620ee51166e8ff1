"""Checking that a page passes axe-core in both themes, and fits its screen."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

INSPECTOR = Path(__file__).with_name("accessibility_checks.js").read_text()
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
TOO_WIDE = """[...document.querySelectorAll("html, .desk, .scroll, .tray-body, .scholars, .panel")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || "html")"""
IN_THE_LIGHT = f"(part) => {{ {INSPECTOR}; return inspector.lightViolations(part) }}"


def check(person, part="body"):
    results = Axe().run(person.page, context=part, options=WCAG)
    assert results.violations_count == 0, results.generate_report()
    assert person.page.evaluate(IN_THE_LIGHT, part) == []
    assert person.page.evaluate(TOO_WIDE) == []
