"""Each game's words with their one-sentence meanings, parsed from its page in docs/."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from django.conf import settings
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from rules.log.search_index import matches, normalize_for_search
from rules.terms import TERMS

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
WORLD, FIRST_WORDS = "The world", "The first words"


@dataclass(frozen=True)
class Word:
    name: str
    other_names: tuple[str, ...]
    meaning: str
    rule_ids: tuple[str, ...]
    section: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)


@dataclass(frozen=True)
class Glossary:
    # A few lines on what the game is.
    introduction: str
    words: tuple[Word, ...]

    def named(self, name: str) -> Word | None:
        """The word with this name or plural, in any case."""
        key = normalize_for_search(name)
        return self._by_name.get(key) or self._by_name.get(key.removesuffix("s"))

    def in_section(self, section: str) -> list[Word]:
        return [each for each in self.words if each.section == section]

    def for_rule(self, rule_id: str) -> Word | None:
        """The word that best heads a rule: its namesake, or the one that lists it soonest."""
        citing = [each for each in self.words if rule_id in each.rule_ids]
        citing.sort(key=lambda each: (each.name != rule_id, each.rule_ids.index(rule_id)))
        return citing[0] if citing else None

    def search(self, query: str) -> list[Word]:
        """The word that the query names, then matches in a name, then matches in a meaning."""
        exact = self.named(query)
        by_name = [each for each in self.words if matches(" ".join(each.names), query)]
        by_meaning = [each for each in self.words if matches(each.meaning, query)]
        return list(dict.fromkeys([*filter(None, [exact]), *by_name, *by_meaning]))

    def used_in(self, text: str) -> list[Word]:
        """The words that a text names as the glossary spells them, capitals included."""
        found = (self.named(each) for each in self._any_name.findall(text))
        return list(dict.fromkeys(filter(None, found)))

    @cached_property
    def _by_name(self) -> dict[str, Word]:
        return {normalize_for_search(name): each for each in self.words for name in each.names}

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        # Longest first, so that "Blood Stain" is not read as "Blood" and "Stain".
        names = sorted((name for each in self.words for name in each.names), key=len, reverse=True)
        return re.compile(rf"\b({'|'.join(map(re.escape, names))})s?\b")


@cache
def glossary_of(game_key: str) -> Glossary:
    return parse((settings.DOCS / TERMS[game_key].words_file).read_text(encoding="utf-8"))


def parse(text: str) -> Glossary:
    section, introduction, words = "", "", []
    for block in SyntaxTreeNode(_MARKDOWN.parse(text.replace("'", "’"))).children:
        if block.type == "heading":
            section = _text_of(block)
        elif block.type == "paragraph" and section == WORLD:
            introduction = _text_of(block)
        elif block.type == "table":
            _, body = block.children
            for row in body.children:
                name, others, meaning, rule_ids = map(_text_of, row.children)
                words.append(Word(name, _listed(others), meaning, _listed(rule_ids), section))
    return Glossary(introduction, tuple(words))


def _text_of(node: SyntaxTreeNode) -> str:
    return " ".join(node.children[0].content.split())


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split(", ")))
