"""Which rule a line of working follows. It is worked out when asked, so old cards have it too."""

from rules.engine.abilities import ABILITIES
from rules.engine.blows import ARMOR, FLOOR
from rules.engine.marking import OVERFLOW
from rules.engine.strikes import Term

TERMS = {
    "Competence": "M3",
    ARMOR: "M3",
    FLOOR: "F8",
    OVERFLOW: "S2",
    "Critical Hit": "F4",
    "Aegis": "T4",
}
LIFTS = {"Serendipity": "H3", "A Token": "K6"}


def rule_of_term(term: Term) -> str:
    if term.source in ABILITIES:
        return term.source
    if term.source.startswith("Shielded by "):
        return "Altruist"
    return TERMS.get(term.source, "F3" if term.thrown else "F7")


def rule_of_lift(cause: str) -> str:
    """Anything else that lifts a total is an ability."""
    return LIFTS.get(cause, cause)
