"""Joins the glossary to the rules: what a tap on a word shows, and what the help's search finds."""

from dataclasses import dataclass
from typing import Any

from campaigns.reference import rulebook
from campaigns.reference.rulebook import Rule
from rules.glossary import FIRST_WORDS, WORLD, Word, glossary_of
from rules.log.search_index import normalize_for_search
from rules.models import Table

# Of words, and again of rules. One letter matches nearly everything.
MAX_RESULTS = 12


@dataclass(frozen=True)
class Explanation:
    title: str
    meaning: str
    rules: list[Rule]
    # The other words of the game that those rules use.
    related: list[Word]
    # Whether the search named it exactly, so that it starts unfolded.
    is_exact: bool = False


def explain(rule_id: str, tapped: str, table: Table) -> Explanation:
    """What was tapped may be a player's own name for something, so it must belong to the rule."""
    glossary = glossary_of(table.game)
    word = glossary.named(tapped)
    if word and not rule_id:
        return _of_word(word, table)
    rule = rulebook.find_rule(rule_id, table)
    if word and rule.id in word.rule_ids:
        return _of_word(word, table)
    word = glossary.for_rule(rule.id)
    title = word.name if word else rule.section if rule.numbered else rule.id
    return Explanation(title, word.meaning if word else "", [rule], _related([rule], word, table))


def help_context(query: str, table: Table) -> dict[str, Any]:
    """With no query, the world and the first words. Otherwise, the words and rules that match."""
    glossary = glossary_of(table.game)
    key = normalize_for_search(query)
    if not key:
        return {
            "query": query,
            "glossary": glossary,
            "first_words": [_of_word(each, table) for each in glossary.in_section(FIRST_WORDS)],
            "world_words": [_of_word(each, table) for each in glossary.in_section(WORLD)],
            "other_words": [
                each for each in glossary.words if each.section not in (WORLD, FIRST_WORDS)
            ],
        }
    words, exact = glossary.search(query), glossary.named(query)
    # An ability is both a word and a rule, and is listed once.
    listed = {each.name for each in words}
    matching = (rule for _, found in rulebook.search(query, table) for rule in found)
    rules = [each for each in matching if each.id not in listed]
    return {
        "query": query,
        "found_words": [_of_word(each, table, each is exact) for each in words[:MAX_RESULTS]],
        "found_rules": [_of_rule(each, table, key) for each in rules[:MAX_RESULTS]],
        "count": len(words) + len(rules),
        "is_cut": max(len(words), len(rules)) > MAX_RESULTS,
    }


def _of_word(word: Word, table: Table, is_exact: bool = False) -> Explanation:
    rules = [rulebook.find_rule(each, table) for each in word.rule_ids]
    return Explanation(word.name, word.meaning, rules, _related(rules, word, table), is_exact)


def _of_rule(rule: Rule, table: Table, query_key: str) -> Explanation:
    title = f"{rule.section} · {rule.id}" if rule.numbered else rule.id
    is_exact = normalize_for_search(rule.id) == query_key
    text = rule.book.plain or rule.ruling.plain
    return Explanation(title, text, [rule], _related([rule], None, table), is_exact)


def _related(rules: list[Rule], own: Word | None, table: Table) -> list[Word]:
    text = " ".join(f"{each.book.plain} {each.ruling.plain}" for each in rules)
    return [each for each in glossary_of(table.game).used_in(text) if each != own]
