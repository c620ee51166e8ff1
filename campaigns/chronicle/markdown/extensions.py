"""The parser's rules for what markdown-it's plugins lack: callouts, highlights and block ids."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.chronicle.markdown.comments import ESCAPED_MARKER, MARKER

BLOCK_ID = re.compile(r"(?:^|\s)\^(?![0-9]{1,5}$)([A-Za-z0-9-]{3,60})$")
_CALLOUT = re.compile(r"\[!([\w-]{1,30})(?:\|[^\]\n]{0,100})?\]([+-]?)[ \t]*([^\n]*)\n?")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])(?:[^=]|=(?!=))++(?<=\S)==")
_WIKI_LINK = re.compile(r"\[\[[^\[\]\n]{1,300}\]\]")
_EMPTY_HEADER = re.compile(
    r"^(?P<depth>(?:> ?)*+) *+\|[| ]*+\n(?P<rule>[> ]*+(?=.*-)(?=.*\|)[-:| ]++$)", re.MULTILINE
)


def extensions_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("block", "opening_rule", _keep_opening_rule)
    markdown.core.ruler.before("block", "loose_tables", _mend_tables)
    markdown.core.ruler.before("inline", "callouts", _callouts)
    markdown.core.ruler.before("inline", "block_ids", _block_ids)
    markdown.core.ruler.before("footnote_tail", "uncited_footnotes", _keep_uncited_footnotes)
    markdown.core.ruler.push("markers_in_code", _unescape_markers_in_code)
    markdown.inline.ruler.before("emphasis", "highlight", _highlight)


def _keep_opening_rule(state: StateCore) -> None:
    """Words between two horizontal rules are properties only if they begin with a key."""
    state.src = re.sub(r"\A-{3,}+(?= *\n(?![\w\"'][^\n:]{0,100}:\s))", "***", state.src)


def _mend_tables(state: StateCore) -> None:
    """Obsidian allows a bar within a cell's link, and an empty header with too few cells."""

    def row(found: re.Match[str]) -> str:
        if "|" not in _WIKI_LINK.sub("", found[0]):
            return found[0]
        return _WIKI_LINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), found[0])

    def header(found: re.Match[str]) -> str:
        columns = len(re.findall("-+", found["rule"]))
        return f"{found['depth']}{'| ' * columns}|\n{found['rule']}"

    if "|" in state.src:
        state.src = _EMPTY_HEADER.sub(header, re.sub(r"(?m)^(?=.*\[\[).+", row, state.src))


def _callouts(state: StateCore) -> None:
    """Turn a quotation that begins `[!type] Title` into a box, which `+` or `-` makes foldable."""
    tokens: list[Token] = []
    open_tags = []
    for token in state.tokens:
        last_two = [each.type for each in tokens[-2:]]
        opens_quotation = last_two == ["blockquote_open", "paragraph_open"]
        if token.type == "blockquote_open":
            open_tags.append(token)
        elif token.type == "blockquote_close":
            token.tag = open_tags.pop().tag
        elif opens_quotation and (found := _CALLOUT.match(token.content)):
            tokens[-1:-1] = _open_callout(open_tags[-1], *found.groups())
            token.content = token.content[found.end() :]
        tokens.append(token)
    state.tokens = tokens


def _open_callout(quotation: Token, kind: str, fold: str, title: str) -> list[Token]:
    quotation.tag, title_tag = ("details", "summary") if fold else ("div", "p")
    quotation.attrs = {"class": "callout", "data-callout": kind.lower()}
    if fold == "+":
        quotation.attrs["open"] = ""
    return [
        Token("callout_title_open", title_tag, 1, attrs={"class": "callout-title"}),
        Token("inline", "", 0, content=title or kind.capitalize(), children=[]),
        Token("callout_title_close", title_tag, -1),
    ]


def _block_ids(state: StateCore) -> None:
    """Move the `^id` that ends a paragraph to an attribute, for links to that block."""
    for at, token in enumerate(state.tokens):
        is_paragraph = token.type == "inline" and state.tokens[at - 1].type == "paragraph_open"
        if is_paragraph and "^" in token.content and (found := BLOCK_ID.search(token.content)):
            token.content = token.content[: found.start()]
            # A paragraph in a tight list has no tag of its own.
            holder = state.tokens[at - 2 if state.tokens[at - 1].hidden else at - 1]
            holder.attrs["data-block"] = found[1]


def _keep_uncited_footnotes(state: StateCore) -> None:
    """The plugin would drop a footnote that nothing cites, and its words with it."""
    if footnotes := state.env.get("footnotes"):
        for key, number in footnotes["refs"].items():
            if number < 0:
                footnotes["list"][len(footnotes["list"])] = {"label": key[1:], "count": 0}


def _unescape_markers_in_code(state: StateCore) -> None:
    """A page stores every literal %% escaped, but Markdown leaves a backslash in code as it is."""
    for block in state.tokens:
        for token in (block, *(block.children or ())):
            while token.tag == "code" and ESCAPED_MARKER in token.content:
                token.content = token.content.replace(ESCAPED_MARKER, MARKER)


def _highlight(state: StateInline, silent: bool) -> bool:
    found = None if silent else _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if found:
        end = state.posMax
        state.push("mark_open", "mark", 1)
        state.pos, state.posMax = found.start() + 2, found.end() - 2
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.pos, state.posMax = found.end(), end
    return bool(found)
