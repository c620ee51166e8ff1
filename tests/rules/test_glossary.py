import re

import pytest
from django.conf import settings

from campaigns.reference.rulebook import all_rules
from rules.engine.ink.abilities import ABILITIES
from rules.glossary import FIRST_WORDS, glossary_of, parse
from rules.log.search_index import normalize_for_search
from rules.terms import TERMS

games = pytest.mark.parametrize("game", TERMS)
# These mean in the games what they mean anywhere, so a sentence may use them in lower case.
EVERYDAY = {"blood", "ink", "spell", "scene"}


def jargon_in(word, glossary):
    others = {name for each in glossary.words if each != word for name in each.names}
    sentence = " ".join(
        each for each in re.findall(r"[\w-]+", word.meaning) if each not in EVERYDAY
    )
    endings = "(s|es|d|ed|ing)?"
    return {name for name in others if re.search(rf"\b{name}{endings}\b", sentence, re.IGNORECASE)}


@games
def test_each_meaning_is_one_short_sentence_without_another_word_of_the_game(game):
    glossary = glossary_of(game)
    assert {
        each.name: found for each in glossary.words if (found := jargon_in(each, glossary))
    } == {}
    for word in glossary.words:
        assert re.fullmatch(r"[A-Z][^.!?]+\.", word.meaning), word.name
        assert len(word.meaning.split()) <= 30, word.name


def test_jargon_is_noticed_in_any_case_and_with_an_ending():
    glossary = parse(
        "| a | b | c | d |\n|-|-|-|-|\n| Push | | Marks a Spell. | |\n| Mark | | A spell. | |\n"
        "| Spell | | Magic. | |"
    )
    assert [jargon_in(each, glossary) for each in glossary.words] == [
        {"Mark", "Spell"},
        set(),
        set(),
    ]


@games
def test_each_name_is_one_words_and_each_cited_rule_exists(game):
    glossary = glossary_of(game)
    names = [normalize_for_search(name) for each in glossary.words for name in each.names]
    assert len(names) == len(set(names))
    rule_ids = {each.id for each in all_rules(game).values()}
    assert {cited for each in glossary.words for cited in each.rule_ids} <= rule_ids
    assert TERMS[game].game in glossary.introduction
    first = {each.name.casefold() for each in glossary.in_section(FIRST_WORDS)}
    assert first >= {TERMS[game].dean.casefold(), TERMS[game].scholar.casefold()}


@games
def test_every_numbered_rule_has_a_word_to_head_it(game):
    numbered = [each.id for each in all_rules(game).values() if each.numbered]
    assert [each for each in numbered if not glossary_of(game).for_rule(each)] == []


def test_every_ability_has_its_own_sentence():
    assert [glossary_of("ink").for_rule(name).name for name in ABILITIES] == list(ABILITIES)


def test_every_word_that_a_template_asks_the_meaning_of_has_one():
    templates = (settings.ASSETS / "templates/sheets/ink").rglob("*.html")
    text = "".join(each.read_text("utf-8") for each in templates)
    asked = re.findall(r'(?:#define" with word=|{% meaning )"([^"]+)"', text)
    assert asked
    assert [each for each in asked if not glossary_of("ink").named(each)] == []
