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

from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.house_rules import HOUSE_RULES, Switches
from rules.engine.refusal import Refusal
from rules.log.search_index import matches, normalize_for_search
from rules.models import Table
from sheets.ink.table import switches_at

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_ID = re.compile(r"\b[A-Z]\d+\b")
# Stripped from rulings, since the template labels them itself.
_LEAD_IN = re.compile(r"^(?:Our ruling|Ours): (\w)", re.MULTILINE)


@dataclass(frozen=True)
class RuleText:
    html: str = ""
    plain: str = ""
    # The anchors that it links to.
    anchors: tuple[str, ...] = ()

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

    @property
    def numbered(self) -> bool:
        return bool(_ID.fullmatch(self.id))

    @property
    def search_text(self) -> str:
        chosen = (f"{each.question} {each.answer}" for each in self.settings)
        own = (self.id, self.section, self.family, self.book.plain, self.ruling.plain)
        return " ".join((*own, *chosen))

    def at_table(self, chosen: Switches) -> "Rule":
        return replace(self, settings=tuple(_setting(each, chosen) for each in self.switches))


def find_rule(rule_id: str, table: Table) -> Rule:
    if not (found := all_rules(table.terms.rules_file).get(normalize_for_search(rule_id))):
        raise Refusal("There is no such rule. Try searching the rules, in the Chronicle.")
    return found.at_table(switches_at(table))


def search(query: str, table: Table) -> list[tuple[str, list[Rule]]]:
    """By section, in the file's order. A rule that the query names exactly comes first."""
    rules = (
        each.at_table(switches_at(table)) for each in all_rules(table.terms.rules_file).values()
    )
    found = [each for each in rules if matches(each.search_text, query)]
    found.sort(key=lambda each: normalize_for_search(each.id) != normalize_for_search(query))
    return [(title, list(group)) for title, group in groupby(found, lambda each: each.section)]


@cache
def all_rules(page: str) -> dict[str, Rule]:
    """Keyed by normalised id, so that neither case nor the style of an apostrophe matters."""
    return parse((settings.DOCS / page).read_text(encoding="utf-8"))


def parse(text: str) -> dict[str, Rule]:
    rules: list[Rule] = []
    switches: list[DocumentedSwitch] = []
    for section, heading, blocks in _headed_blocks(_LEAD_IN.sub(lambda at: at[1].upper(), text)):
        prose, rows, own = [], [], []
        for block in blocks:
            cells = _cells(block)
            head, body = cells[0] if cells else [], cells[1:]
            columns = [_rule_text(cell).plain for cell in head]
            if "The book" in columns:
                rows += [
                    Rule(_rule_text(name).plain, section, _rule_text(book), _rule_text(ruling))
                    for name, book, ruling in body
                ]
            elif "Ability" in columns:
                rows += _abilities(
                    section, {_rule_text(name).plain: _rule_text(to) for name, to in body}
                )
            elif "Switch" in columns:
                own += [
                    DocumentedSwitch(
                        key.children[0].content, _rule_text(default).plain, _rule_text(other).plain
                    )
                    for key, _, default, other in body
                ]
            else:
                prose.append(block)
        if prose or own:
            rules.append(Rule(heading, section, ruling=_rule_text(*prose), switches=tuple(own)))
        rules += rows
        switches += own
    ids = {normalize_for_search(each.id): each.id for each in rules}
    return {
        normalize_for_search(each.id): _with_cross_references(each, ids, switches) for each in rules
    }


def _headed_blocks(text: str) -> Iterator[tuple[str, str, list[SyntaxTreeNode]]]:
    """Each heading's section, title and blocks. What precedes the sections is for developers."""
    section, heading = "", ""
    blocks: list[SyntaxTreeNode] = []
    for block in SyntaxTreeNode(_MARKDOWN.parse(text)).children:
        if block.type != "heading":
            blocks.append(block)
            continue
        if section:
            yield section, heading, blocks
        heading, blocks = _rule_text(block).plain, []
        section = heading if block.tag == "h2" else section
    yield section, heading, blocks


def _cells(block: SyntaxTreeNode) -> list[list[SyntaxTreeNode]]:
    rows = (each for each in block.walk() if each.type == "tr")
    return [[cell.children[0] for cell in row.children] for row in rows]


def _rule_text(*nodes: SyntaxTreeNode) -> RuleText:
    tokens = [token for node in nodes for token in node.to_tokens()]
    plain, anchors = [], []
    for token in tokens:
        kept = []
        for child in token.children or ():
            if child.type == "link_open":
                anchors.append(str(child.attrs["href"]))
            if child.type == "code_inline" and child.content in HOUSE_RULES:
                question = HOUSE_RULES[child.content].question
                child = child.copy(type="text", content=f"“{question}”")
            # A link to an anchor cannot work in a tray, so it is listed under the rule instead.
            if not child.type.startswith("link_"):
                kept.append(child.copy(content=child.content.replace("'", "’")))
        if token.children:
            plain.append("".join(" " if it.type == "softbreak" else it.content for it in kept))
            tokens[tokens.index(token)] = token.copy(children=kept)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return RuleText(SafeString(html), " ".join(plain), tuple(anchors))


def _abilities(section: str, rulings: dict[str, RuleText]) -> list[Rule]:
    return [
        Rule(
            name,
            section,
            RuleText(escape(it.does), it.does),
            rulings.get(name, RuleText()),
            it.family,
        )
        for name, it in sorted(ABILITIES.items())
    ]


def _with_cross_references(
    rule: Rule, ids: dict[str, str], switches: list[DocumentedSwitch]
) -> Rule:
    """The rule with its switches, and the other rules that it mentions."""
    named = _ID.findall(f"{rule.book.plain} {rule.ruling.plain}")
    mentioned = (
        ids.get(normalize_for_search(each))
        for each in (*named, *rule.book.anchors, *rule.ruling.anchors)
    )
    own = tuple(each for each in switches if HOUSE_RULES[each.key].rule == rule.id)
    see = tuple(dict.fromkeys(each for each in mentioned if each and each != rule.id))
    return replace(rule, switches=rule.switches or own, see=see)


def _setting(switch: DocumentedSwitch, chosen: Switches) -> SwitchSetting:
    asked, answer = HOUSE_RULES[switch.key], getattr(chosen, switch.key)
    changed = answer != getattr(Switches(), switch.key)
    return SwitchSetting(switch, asked.question, asked.answers[answer], changed)
