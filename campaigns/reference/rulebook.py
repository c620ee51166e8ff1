"""The in-app rules reference, parsed from the game's page in docs/ and the abilities' texts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from django.conf import settings
from django.utils.html import escape
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from campaigns.games.interface import Game, all_games, game_of
from rules.engine.refusal import Refusal
from rules.log.search_index import matches, normalize_for_search
from rules.models import Table
from rules.terms import TERMS

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "inline_definitions": True}).enable("table")
_ID = re.compile(r"\b[A-Z]\d+\b")
# Stripped from rulings, since the template labels them itself.
_LEAD_IN = re.compile(r"^(?:Our ruling|Ours): (\w)", re.MULTILINE)


@dataclass(frozen=True)
class RuleText:
    html: str = ""
    plain: str = ""
    # The anchors that it links to.
    anchors: tuple[str, ...] = ()
    switch_keys: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.plain)


@dataclass(frozen=True)
class DocumentedSwitch:
    key: str
    default: str
    otherwise: str


@dataclass(frozen=True)
class SwitchSetting:
    """A switch as one campaign has it."""

    switch: DocumentedSwitch
    question: str
    answer: str
    changed: bool


@dataclass(frozen=True)
class Rule:
    # A rule id such as T1, or the name of an ability or a heading.
    id: str
    section: str
    book: RuleText = RuleText()
    ruling: RuleText = RuleText()
    family: str = ""
    switches: tuple[DocumentedSwitch, ...] = ()
    see: tuple[str, ...] = ()
    settings: tuple[SwitchSetting, ...] = ()
    # Whether it thanks the author. Its heading has a `[credits]: #` line, which nothing draws.
    is_credits: bool = False

    @property
    def numbered(self) -> bool:
        return bool(_ID.fullmatch(self.id))

    @property
    def search_text(self) -> str:
        chosen = (f"{each.question} {each.answer}" for each in self.settings)
        own = (self.id, self.section, self.family, self.book.plain, self.ruling.plain)
        return " ".join((*own, *chosen))

    def at_table(self, table: Table) -> "Rule":
        return replace(self, settings=tuple(_setting(each, table) for each in self.switches))


def find_rule(rule_id: str, table: Table) -> Rule:
    if not (found := all_rules(table.game).get(normalize_for_search(rule_id))):
        raise Refusal("There is no such rule. Try searching for it with the help button.")
    return found.at_table(table)


def search(query: str, table: Table) -> list[tuple[str, list[Rule]]]:
    """By section, in the file's order. A rule that the query names exactly comes first."""
    rules = (each.at_table(table) for each in all_rules(table.game).values())
    found = [each for each in rules if matches(each.search_text, query)]
    found.sort(key=lambda each: normalize_for_search(each.id) != normalize_for_search(query))
    return [(title, list(group)) for title, group in groupby(found, lambda each: each.section)]


@cache
def all_rules(game_key: str) -> dict[str, Rule]:
    """Keyed by normalised id, so that neither case nor the style of an apostrophe matters."""
    page = settings.DOCS / TERMS[game_key].rules_file
    return parse(page.read_text(encoding="utf-8"), all_games()[game_key])


def parse(text: str, game: Game) -> dict[str, Rule]:
    rules: list[Rule] = []
    switches: list[DocumentedSwitch] = []
    for section, heading, blocks in _headed_blocks(text, game):
        paragraphs, rows, own, is_credits = [], [], [], False
        for block in blocks:
            head, *body = _cells(block, game) or [[]]
            columns = [cell.plain for cell in head]
            if "The book" in columns:
                rows += [Rule(name.plain, section, book, ruling) for name, book, ruling in body]
            elif "Ability" in columns:
                rulings = {name.plain: ruling for name, ruling in body}
                for name, family, does in game.abilities:
                    book = RuleText(escape(does), does)
                    rows.append(Rule(name, section, book, rulings.get(name, RuleText()), family))
            elif "Switch" in columns:
                for key, _, default, other in body:
                    own.append(DocumentedSwitch(key.switch_keys[0], default.plain, other.plain))
            elif block.type == "definition":
                is_credits |= block.meta["label"] == "credits"
            else:
                paragraphs.append(block)
        if paragraphs or own:
            ruling = _rule_text(paragraphs, game)
            rule = Rule(heading, section, ruling=ruling, switches=tuple(own), is_credits=is_credits)
            rules.append(rule)
        rules += rows
        switches += own
    ids = {normalize_for_search(each.id): each.id for each in rules}
    linked = (_with_cross_references(each, ids, switches, game) for each in rules)
    return {normalize_for_search(each.id): each for each in linked}


def _headed_blocks(text: str, game: Game) -> Iterator[tuple[str, str, list[SyntaxTreeNode]]]:
    """Each heading's section, title and blocks. What precedes the sections is for developers."""
    section, heading = "", ""
    blocks: list[SyntaxTreeNode] = []
    text = _LEAD_IN.sub(lambda found: found[1].upper(), text)
    for block in SyntaxTreeNode(_MARKDOWN.parse(text)).children:
        if block.type != "heading":
            blocks.append(block)
            continue
        if section:
            yield section, heading, blocks
        heading, blocks = _rule_text([block], game).plain, []
        section = heading if block.tag == "h2" else section
    yield section, heading, blocks


def _cells(block: SyntaxTreeNode, game: Game) -> list[list[RuleText]]:
    rows = (each for each in block.walk() if each.type == "tr")
    return [[_rule_text(cell.children[:1], game) for cell in row.children] for row in rows]


def _rule_text(nodes: list[SyntaxTreeNode], game: Game) -> RuleText:
    tokens = [token for node in nodes for token in node.to_tokens()]
    plain, anchors, switch_keys = [], [], []
    for token in tokens:
        kept = []
        for child in token.children or ():
            if child.type == "link_open":
                anchors.append(str(child.attrs["href"]))
            if child.type == "code_inline" and child.content in game.switches:
                switch_keys.append(child.content)
                question = game.switches[child.content].question
                child = child.copy(type="text", content=f"“{question}”")
            # A link to an anchor cannot work in a tray, so it is listed under the rule instead.
            if not child.type.startswith("link_"):
                kept.append(child.copy(content=child.content.replace("'", "’")))
        if token.children:
            words = (" " if each.type == "softbreak" else each.content for each in kept)
            plain.append("".join(words))
            tokens[tokens.index(token)] = token.copy(children=kept)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return RuleText(SafeString(html), " ".join(plain), tuple(anchors), tuple(switch_keys))


def _with_cross_references(
    rule: Rule, ids: dict[str, str], switches: list[DocumentedSwitch], game: Game
) -> Rule:
    """The rule with its switches, and the other rules that it mentions."""
    named = _ID.findall(f"{rule.book.plain} {rule.ruling.plain}")
    named += [*rule.book.anchors, *rule.ruling.anchors]
    mentioned = (ids.get(normalize_for_search(each)) for each in named)
    own = tuple(each for each in switches if game.switches[each.key].rule_id == rule.id)
    see = tuple(dict.fromkeys(each for each in mentioned if each and each != rule.id))
    return replace(rule, switches=rule.switches or own, see=see)


def _setting(documented: DocumentedSwitch, table: Table) -> SwitchSetting:
    switch = game_of(table).switches[documented.key]
    key = table.house_rules.get(documented.key, switch.default)
    return SwitchSetting(documented, switch.question, switch.answers[key], key != switch.default)
