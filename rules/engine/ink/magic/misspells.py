"""Finds the Stress and Stain that a Misspell's text says are dealt (rule G3).

The text is written freely, so the result is only a suggestion, which the Dean can dismiss.
"""

import re
from collections import Counter
from dataclasses import dataclass

NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}

# From a verb such as "deals" to the end of its sentence, or to a verb such as "clears".
_DEALING = re.compile(
    r"\b(?:deal[st]?|marks?|takes?|gains?|suffers?|inflicts?|gives?|costs?)\b"
    r"((?:(?!\b(?:clears?|loses?|heals?|removes?)\b)[^.;!?])*)"
)
_AMOUNT = re.compile(
    rf"\b([0-9]{{1,2}}|{'|'.join(NUMBERS)}) (?:more )?"
    r"(eldritch )?(stress|blood stain|ink stain)s?\b"
)


@dataclass(frozen=True)
class MisspellHarm:
    stress: int = 0
    blood_stain: int = 0
    ink_stain: int = 0
    eldritch: bool = False

    def __str__(self) -> str:
        stains = {"Blood Stain": self.blood_stain, "Ink Stain": self.ink_stain}
        parts = {"Stress": self.stress, **stains}
        kind = " eldritch" if self.eldritch else ""
        return " and ".join(f"{amount}{kind} {what}" for what, amount in parts.items() if amount)


def parse_misspell_harm(words: str) -> MisspellHarm | None:
    amounts: Counter[str] = Counter()
    eldritch = False
    for clause in _DEALING.findall(" ".join(words.casefold().split())):
        for number, is_eldritch, what in _AMOUNT.findall(clause):
            amounts[what] += NUMBERS.get(number) or int(number)
            eldritch = eldritch or bool(is_eldritch)
    if not amounts.total():
        return None
    return MisspellHarm(amounts["stress"], amounts["blood stain"], amounts["ink stain"], eldritch)
