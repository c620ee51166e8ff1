import re
from functools import partial
from html import unescape
from urllib.parse import parse_qs

import pytest
from django.conf import settings
from django.test import Client

from campaigns.games.interface import game_of
from campaigns.reference import rulebook
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.combat.strikes import HarmTerm
from rules.engine.ink.house_rules import HOUSE_RULES
from rules.engine.ink.rolls.dice_pool import build_pool
from rules.engine.ink.rolls.spec import (
    BankedBonus,
    BonusKind,
    Power,
    PowerKind,
    RolledSkill,
    RollSpec,
)
from rules.engine.named import Named
from rules.models import Table
from sheets.ink.amending import actions as amending
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.roster import actions as roster
from sheets.models import Scholar
from tests.support.cast import client_for


def get(cast, route, *args, **query):
    return client_for(cast.player).get(cast.url(route, *args), query)


def links(html):
    found = re.findall(r'class="cite" href="#" hx-get="[^"?]*\?([^"]*)">([^<]*)', html)
    return {unescape(words): parse_qs(unescape(query))["id"][0] for query, words in found}


def rule(rule_id):
    return rulebook.find_rule(rule_id, Table())


def found(query):
    return [each.id for _, rules in rulebook.search(query, Table()) for each in rules]


def test_every_id_that_a_link_can_name_exists():
    named = {*ABILITIES, "Amendments", "Altruist"}
    named |= {each.rule for each in HOUSE_RULES.values()}
    for template in (settings.ASSETS / "templates").rglob("*.html"):
        cited = set(re.findall(r'{% cite [^"%]*"([^"]+)"', template.read_text("utf-8")))
        if "salt" in str(template.relative_to(settings.ASSETS)):
            assert {rulebook.find_rule(each, Table(game="salt")).id for each in cited} == cited
        else:
            named |= cited
    engine = (settings.ASSETS / "rules/engine").rglob("*.py")
    for module in (*engine, settings.ASSETS / "campaigns/reference/views.py"):
        named |= set(re.findall(r'"([A-Z]\d+)"', module.read_text("utf-8")))
    assert {rule(each).id for each in named} == named


def test_nothing_in_the_file_is_left_out():
    text = (settings.DOCS / "rules.md").read_text("utf-8")
    assert set(re.findall(r"^\| ([A-Z]\d+) \|", text, re.MULTILINE)) <= set(found(""))
    sections = [title for title, _ in rulebook.search("", Table())]
    assert sections == re.findall(r"^## (.+)", text, re.MULTILINE)
    for name in re.findall(r"^\| (.+?) \|", text.split("| Ability |")[1].split("\n\n")[0], re.M):
        assert rule(name).ruling
    for key, asked in HOUSE_RULES.items():
        assert key in [each.key for each in rule(asked.rule).switches]


def test_the_credits_are_known_by_their_marker_and_not_by_their_heading():
    text = "## Credits\n\nA ruling on loans.\n\n## Merci\n\n[credits]: #\n\nTo the author."
    loans, thanks = rulebook.parse(text, game_of(Table())).values()
    assert (loans.is_credits, thanks.is_credits) == (False, True)
    assert thanks.ruling.html == "<p>To the author.</p>\n"
    assert [each.id for each in rulebook.all_rules("salt").values() if each.is_credits] == [
        "Credits"
    ]


def test_markup_in_the_file_is_shown_as_text():
    text = "# Rules\n\nSkipped.\n\n## Odd\n\nOurs: a <b>bold</b> one."
    (only,) = rulebook.parse(text, game_of(Table())).values()
    assert only.ruling.html == "<p>A &lt;b&gt;bold&lt;/b&gt; one.</p>\n"


def test_a_rule_leads_to_those_that_it_mentions():
    assert "Amendments" in rule("T7").see
    assert "F3" in rule("F7").see
    assert HOUSE_RULES["damage_floor"].question in rule("F8").ruling.plain


def test_search_ignores_case_and_accents_and_wants_every_word(cast):
    assert found("SÉRENDIPITY curse") == found("serendipity curse")
    assert "H4" in found("serendipity curse")
    assert "H3" not in found("serendipity curse")
    assert found("soulbound")[0] == "Soulbound"
    page = get(cast, "rules", q="depravity").text
    assert 'id="rule-f5"' in page
    assert 'id="rule-d1"' not in page
    assert "No rule has “&lt;zqx&gt;”" in get(cast, "rules", q="<zqx>").text


@pytest.mark.parametrize(
    ("rule_id", "voices"),
    [
        ("H1", ["The book", "Our ruling", "At this table"]),
        ("K3", ["The book"]),
        ("T6", ["Our ruling"]),
        ("Amendments", ["Our ruling"]),
        ("Medic", ["The book", "Our ruling"]),
    ],
)
def test_the_three_kinds_are_told_apart(cast, rule_id, voices):
    tray = get(cast, "rule", id=rule_id).text
    assert re.findall(r'class="label"><svg.*?</svg> ([^<]+)', tray) == voices


def test_a_changed_switch_shows_at_its_own_table_only(cast):
    set_switch(cast.dean, "helpers", "any")
    for page in (get(cast, "rule", id="H1").text, get(cast, "rules").text):
        assert "<b>Any number</b>" in page
        assert "Changed by the Dean" in page
    elsewhere = client_for(cast.stranger).get(f"/c/{cast.stranger.table.uid}/rules/one/?id=H1")
    assert "<b>One</b>" in elsewhere.text


@pytest.mark.parametrize("query", [{}, {"id": "Z9"}])
def test_an_unknown_rule_is_refused(cast, query):
    reply = get(cast, "rule", **query)
    assert (reply.status_code, "no such rule" in reply.text) == (422, True)


@pytest.mark.parametrize(
    ("route", "query"),
    [("odds", {"d10s": 99}), ("odds", {"flat": "x"}), ("rule", {"id": "T1", "card": "../"})],
)
def test_junk_is_refused(cast, route, query):
    assert get(cast, route, **query).status_code == 422


@pytest.mark.parametrize(
    ("chips", "per_cent"),
    [
        ({}, (60, 30, 10)),
        ({"skill": 4}, (31, 28, 42)),
        ({"background": 4}, (31, 28, 42)),
        ({"background": 1}, (50, 30, 20)),
        ({"flat": 1}, (50, 30, 20)),
        ({"d10s": 2}, (36, 45, 19)),
        ({"penalty": 1}, (70, 20, 10)),
        ({"skill": 4, "penalty": 8}, (72, 13, 15)),
    ],
)
def test_the_odds_match_the_known_table(cast, chips, per_cent):
    shown = re.findall(r"<b>([\d.]+)%</b>", get(cast, "odds", **chips).text)
    assert [float(each) for each in shown] == pytest.approx(per_cent, abs=0.5001)


@pytest.mark.parametrize(
    ("terms", "rules"),
    [
        ({"skill": RolledSkill("k", "Push", 4), "penalties": (4,)}, ["T1", "T1", "P1"]),
        ({"push": True, "background": "Old Money"}, ["T1", "T3", "B1"]),
        ({"banked": (BankedBonus("k", "Corvin", 0, BonusKind.ADVANTAGE),)}, ["H2"]),
        ({"ruling": 1}, ["T1", "Amendments"]),
        ({"flaws": (Named("k", "Proud and vain"),)}, ["T1", "P4"]),
        ({"flaws": (Named("k", "Proud"),), "penalties": (4,)}, ["T1", "P3"]),
        (
            {"late_help": (BankedBonus("k", "Help from Corvin", 1, BonusKind.HELP, rule="H1"),)},
            ["T1", "H1"],
        ),
        (
            {"banked": (BankedBonus("k", "Go", 1, rule="T4"), BankedBonus("l", "Luck", 1))},
            ["T1", "T4", "T5"],
        ),
        ({"powers": (Power("Savant", "Savant", PowerKind.BONUS),)}, ["T1", "Savant"]),
        ({"powers": (Power("k", "Rope", PowerKind.BONUS),)}, ["T1", "E3"]),
        ({"powers": (Power("k", "Marginalia", PowerKind.BONUS, automatic=True),)}, ["T1", "B6"]),
    ],
)
def test_each_part_knows_its_rule(terms, rules):
    spec = RollSpec(**terms)
    assert [part.rule(spec) for part in build_pool(spec)] == rules


def test_each_term_of_harm_knows_its_rule():
    terms = [
        ABILITIES["Sunder"].term(1),
        HarmTerm("", 1, ability="Altruist"),
        HarmTerm("The ward", 1),
    ]
    assert [each.rule for each in terms] == ["Sunder", "Altruist", "F7"]


def test_a_card_leads_to_its_rules_and_back(cast):
    card = cast.roll(3)
    amending.spend_serendipity(cast.player, card.uid)
    tray = get(cast, "card", card.uid).text
    assert links(tray) == {"d10": "T1", "Serendipity": "H3"}
    assert f"card={card.uid}" in tray
    ask = partial(client_for(cast.player).get, cast.url("rule"), {"id": "T1", "card": card.uid})
    assert cast.url("card", card.uid) in ask(headers={"In-Tray": "true"}).text
    assert cast.url("card", card.uid) not in ask().text


def test_harm_leads_to_its_rules_but_not_on_the_tv(cast):
    card = cast.attack(cast.foe(), 10, 1)
    cited = links(client_for(cast.dean).get(cast.url("card", card.uid)).text)
    assert cited.items() >= {"Competence": "M3", "Critical Hit": "F4", "explodes": "T2"}.items()
    tv = Client().get(f"/tv/{cast.campaign.screen_key}/").text
    assert "Competence" in tv
    assert "hx-get" not in tv


def test_the_sheet_leads_to_its_rules_but_a_memorial_does_not(cast):
    cast.learn(cast.margot, "Medic")
    cast.set(cast.margot, spell_slots=1)
    terms = "Stress Rest Competence Serendipity Skills Flaws Debts Load Blood Ink Spells"
    assert set(links(get(cast, "play", cast.margot).text)) >= {*terms.split(), "Medic"}
    assert "Token" in links(get(cast, "token", cast.margot).text)
    roster.set_scholar_fate(cast.dean, cast.margot, Scholar.Fate.DEAD)
    memorial = get(cast, "memorial", cast.margot).text
    assert "Serendipity" in memorial
    assert not links(memorial)
