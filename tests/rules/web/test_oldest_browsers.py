"""Our styles and scripts use nothing that iOS 16.5, Firefox 121 or Samsung Internet 23 lacks.

The names are those in MDN's browser-compat-data 8.1 that Chromium has and one of those three has
not. Left out are those that only polish: `text-wrap`, `scrollbar-*`, `resize`, `zoom` and `@page`.
`field-sizing` has a fallback, which tests/engines/ tries.
"""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[3] / "static"


def any_of(names):
    return f"(?:{'|'.join(names.split())})"


PROPERTIES = any_of("""
    anchor-name anchor-scope animation-range animation-timeline contain-intrinsic-[a-z-]+
    content-visibility corner-[a-z-]+ counter-set font-size-adjust initial-letter interpolate-size
    margin-trim overflow-(?:anchor|block|inline|clip-margin) position-[a-z-]+ scroll-timeline
    scrollbar-gutter text-box[a-z-]* text-wrap-mode transition-behavior view-[a-z-]+
    white-space-collapse
""")
PREFIXED = any_of("""
    backdrop-filter box-decoration-break hyphens mask mask-[a-z]+ print-color-adjust user-select
""")
SELECTORS = any_of("""
    checkmark details-content dir highlight open picker popover-open state target-text
    user-invalid user-valid view-transition
""")
AT_RULES = any_of("counter-style function position-try property scope starting-style")
FUNCTIONS = any_of("""
    abs anchor calc-size exp hypot if light-dark log mod pow rem round sibling-count sibling-index
    sign sqrt style
""")
GLOBALS = any_of("""
    AbortSignal.any Array.fromAsync CloseWatcher CSS.highlights Intl.DurationFormat Intl.Segmenter
    Iterator Map.groupBy Object.groupBy Promise.try Promise.withResolvers RegExp.escape
    Response.json Temporal URL.canParse URL.parse cookieStore requestIdleCallback
""")
METHODS = any_of("""
    bytes caretPositionFromPoint checkVisibility difference getHTML getOrInsert hidePopover
    intersection isDisjointFrom isSubsetOf isSupersetOf moveBefore parseHTMLUnsafe requestClose
    setHTML setHTMLUnsafe showPopover startViewTransition symmetricDifference toBase64
    togglePopover union
""")
ITERATOR_HELPERS = any_of("drop every filter find flatMap forEach map reduce some take toArray")

# Each is searched for in one block's declarations, or in one selector.
TOO_NEW_IN_STYLES = {
    "a property": rf"(?<![\w-]){PROPERTIES}:",
    "a selector": rf":{SELECTORS}(?![\w-])",
    "an at-rule": rf"@{AT_RULES}\b",
    "a function": rf"(?<![\w-]){FUNCTIONS}\(",
    "a relative colour": r"\(from ",
    "a value": r"\b(?:subgrid|safe center)\b",
    "a unit": r"\d(?:r?cap|rlh|rch|rex)\b",
    "text-decoration with more than a line": r"text-decoration: *[\w-]+ +[^\s;!]",
    "no -webkit- twin before it": rf"(?s)^(?:(?!-webkit-{PREFIXED}:).)*(?<![\w-]){PREFIXED}:",
    "alternative text with no plain content before it": r'(?s)^(?:(?!content:).)*content:[^;]*/ "',
}
TOO_NEW_IN_SCRIPTS = {
    "a global": rf"(?<![\w.]){GLOBALS}\b",
    "a method": rf"\.{METHODS}\(",
    "the Navigation API": r"(?<![\w.])navigation\.",
    "an iterator helper": rf"\.(?:keys|values|entries)\(\)\s*\.{ITERATOR_HELPERS}\(",
    "an event": r'"(?:scrollend|beforetoggle|pagereveal)"',
    "an import attribute": r"\bimport .* with \{",
}


def too_new_in_styles(styles):
    styles = re.sub(r"(?s)/\*.*?\*/", "", styles)
    found, open_rules = [], []
    for text, brace in re.findall(r"([^{}]*)([{}])", styles):
        found += [
            f"{kind}: {text.strip()}"
            for kind, pattern in TOO_NEW_IN_STYLES.items()
            if re.search(pattern, text)
        ]
        if brace == "}":
            open_rules.pop()
            continue
        selector = text.rpartition(";")[2].strip()
        is_nested = any(not rule.startswith("@") for rule in open_rules)
        if is_nested and selector[0].isalpha():
            found.append(f"a nested rule must start with a symbol, such as &: {selector}")
        open_rules.append(selector)
    return found


def too_new_in_script(script):
    script = re.sub(r"(?m)^\s*//.*", "", script)
    return [
        f"{kind}: {found[0]}"
        for kind, pattern in TOO_NEW_IN_SCRIPTS.items()
        for found in re.finditer(pattern, script)
    ]


@pytest.mark.parametrize(("kind", "check"), [("css", too_new_in_styles), ("js", too_new_in_script)])
def test_our_files_keep_to_the_floor(kind, check):
    files = sorted((STATIC / kind).rglob(f"*.{kind}"))
    assert files
    assert [
        f"{file.name}: {each}" for file in files for each in check(file.read_text("utf-8"))
    ] == []


@pytest.mark.parametrize(
    ("too_new", "mended"),
    [
        ("a { text-decoration: underline red; }", "a { text-decoration: underline; }"),
        (".a { color: red; h3 { top: 0; } }", ".a { color: red; & h3 { top: 0; } }"),
        (".a { @media print { b { top: 0; } } }", "@media print { b { top: 0; } }"),
        ("a { user-select: none; }", "a { -webkit-user-select: none; user-select: none; }"),
        ('a { content: "x" / ""; }', 'a { content: "x"; content: "x" / ""; }'),
        ("details:open { top: 0; }", "details[open] { top: 0; }"),
        ("a { top: round(1px, 2px); }", "a { stroke-linecap: round; }"),
    ],
)
def test_the_check_of_styles_tells_them_apart(too_new, mended):
    assert len(too_new_in_styles(too_new)) == 1
    assert too_new_in_styles(mended) == []


@pytest.mark.parametrize(
    ("too_new", "mended"),
    [
        ("AbortSignal.any(signals)", "AbortSignal.timeout(5)"),
        ("taps.values().some(late)", "[...taps.values()].some(late)"),
        ("box.checkVisibility()", "box.checkVisibility?.()"),
    ],
)
def test_the_check_of_scripts_tells_them_apart(too_new, mended):
    assert len(too_new_in_script(too_new)) == 1
    assert too_new_in_script(mended) == []
