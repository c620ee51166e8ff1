"""Finding rules for the search box, with the table's answers to the house rules."""

from dataclasses import dataclass
from functools import lru_cache

from campaigns.reference.rulebook import Rule, all_rules
from rules.log.search_index import fold_case_and_accents, normalize_for_search
from rules.models import Table


@dataclass(frozen=True)
class SearchableRule:
    id: str
    title: str
    text: str
    folded_title: str
    folded: str


def matching_rules(table: Table, query: str) -> list[SearchableRule]:
    """A rule that the query names comes first, and then those with every word in their title."""
    name = normalize_for_search(query)
    words = name.split()
    rules = _searchable_rules(table.game, tuple(sorted(table.house_rules.items())))

    def rank(rule: SearchableRule) -> tuple[bool, bool]:
        in_title = all(word in rule.folded_title for word in words)
        return not (in_title and normalize_for_search(rule.id) == name), not in_title

    return sorted((rule for rule in rules if all(w in rule.folded for w in words)), key=rank)


@lru_cache(maxsize=32)
def _searchable_rules(game: str, house_rules: tuple[tuple[str, str], ...]) -> list[SearchableRule]:
    table = Table(game=game, house_rules=dict(house_rules))
    return [_searchable(rule.at_table(table)) for rule in all_rules(game).values()]


def _searchable(rule: Rule) -> SearchableRule:
    title = " · ".join(dict.fromkeys((rule.id, rule.family or rule.section)))
    settings = (f"{each.question}: {each.answer}" for each in rule.settings)
    text = "\n".join((rule.book.plain, rule.ruling.plain, *settings))
    folded = map(fold_case_and_accents, (title, rule.search_text))
    return SearchableRule(rule.id, title, text, *folded)
