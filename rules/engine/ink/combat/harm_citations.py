"""The rule that each line of harm on a card links to."""

from rules.engine.ink.combat.strikes import HarmTerm, TermKind

TERM_RULES = {
    TermKind.COMPETENCE: "M3",
    TermKind.DAMAGE_DIE: "F3",
    TermKind.ARMOR: "M3",
    TermKind.FLOOR: "F8",
    TermKind.CRITICAL_HIT: "F4",
    TermKind.AEGIS: "T4",
    TermKind.OVERFLOW: "S2",
}


def rule_of_term(term: HarmTerm) -> str:
    return term.ability or TERM_RULES.get(term.kind, "F7")
