"""The clues, loose ends and bonds that a game supplies to the Chronicle. All are public."""

from dataclasses import dataclass

from rules.engine.named import Named


@dataclass(frozen=True)
class Clue:
    text: str
    label: str
    # The inquiry or the question that it answers.
    source: str
    unverified: bool
    finder: str
    session: int
    # The uid of the card that holds it, if it is not in an inquiry.
    card: str = ""
    # When it was last written, which decides whom a name in it meant at the time.
    revision: int = 0


@dataclass(frozen=True)
class LooseEnd:
    icon: str
    what: str
    about: str
    # Where a tap on it leads: to a tab, to a card, or else to the Debts.
    tab: str = ""
    card: str = ""


@dataclass(frozen=True)
class Bond:
    """A Debt or a tie, which runs from one person to another."""

    one: Named
    other: Named
    title: str
    about: str
    called: bool = False
