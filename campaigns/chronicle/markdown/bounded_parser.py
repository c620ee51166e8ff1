"""A Markdown parser with limits on its work and on the size of its output.

A short text can be costly: a table fills in its missing cells, and a reference link repeats its
address. Work is counted and not timed, so the result is the same on every machine.
"""

from collections.abc import Mapping
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from rules.scheduling import give_way

MAX_CHARACTERS = 50_000
MAX_STEPS = 40_000
MAX_HTML_LENGTH = 500_000
# A list within a list is two levels, and a quotation within a quotation one.
MAX_NESTING = 40


class MarkdownTooComplex(Exception):
    pass


class BoundedMarkdown(MarkdownIt):
    def __init__(self, options: Mapping[str, Any]) -> None:
        # The library silently truncates at its own nesting limit, so ours must be lower.
        super().__init__("commonmark", {**options, "maxNesting": MAX_NESTING + 3})
        self.inline = _CountedInline()
        self.core.ruler.before("block", "count_tokens", _count_tokens)
        ended_by_a_block = ["paragraph", "reference", "blockquote", "list"]
        self.block.ruler.before("table", "count", _count_block, {"alt": ended_by_a_block})
        self.inline.ruler.before("text", "count", _count_inline)

    def html(self, text: str) -> str:
        if len(text) > MAX_CHARACTERS:
            raise MarkdownTooComplex
        env: EnvType = {"steps": 0}
        tokens = self.parse(text, env)
        inline = [each for token in tokens for each in token.children or ()]
        addresses = sum(len(str(value)) for each in inline for value in each.attrs.values())
        if addresses > MAX_HTML_LENGTH or any(each.level > MAX_NESTING for each in inline):
            raise MarkdownTooComplex
        html: str = self.renderer.render(tokens, self.options, env)
        if len(html) > MAX_HTML_LENGTH:
            raise MarkdownTooComplex
        return html


def _step(env: EnvType, level: int = 0) -> None:
    give_way()
    env["steps"] += 1
    if env["steps"] > MAX_STEPS or level > MAX_NESTING:
        raise MarkdownTooComplex


class _CountedTokens(list[Token]):
    """Counts tokens too, since a table makes all of its cells in one call of its rule."""

    def __init__(self, env: EnvType) -> None:
        self._env = env

    def append(self, token: Token) -> None:
        _step(self._env)
        super().append(token)


class _CountedInline(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        """Count the look-ahead from each `[`, which is cached and so bypasses the counting rule."""
        _step(state.env)
        super().skipToken(state)


def _count_tokens(state: StateCore) -> None:
    state.tokens = _CountedTokens(state.env)


def _count_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    _step(state.env, state.level)
    return False


def _count_inline(state: StateInline, silent: bool) -> bool:
    _step(state.env, state.level)
    return False
