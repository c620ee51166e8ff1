"""The cards of Blood & Salt."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.engine.named import Named
from rules.engine.salt import Approach, SaltOutcome, SaltRoll
from rules.log.cards import CardState
from rules.models import Offer


class SaltOfferKind(StrEnum):
    ROLL = "roll"
    QUESTION = "question"
    ANSWER = "answer"
    CHOICE = "choice"


OUTCOME_TEXTS = {
    SaltOutcome.FAILURE: "Things get worse, and the opponent may get their way.",
    SaltOutcome.AT_A_COST: "It is done, and the GM names the cost.",
    SaltOutcome.SUCCESS: "",
    SaltOutcome.WITH_STYLE: "It is done, with an advantage that the GM picks.",
}
PROMPTS = {
    SaltOutcome.FAILURE: "How do things get worse?",
    SaltOutcome.AT_A_COST: "What did it cost?",
    SaltOutcome.SUCCESS: "What happens?",
    SaltOutcome.WITH_STYLE: "What is the advantage?",
}


@dataclass(frozen=True)
class SaltRollCard(CardState, kind="salt_roll"):
    """A sailor's roll, with its BLOODSALT question and answer if it earned one (rule Z4)."""

    is_roll = True

    sailor: Named
    roll: SaltRoll
    purpose: str = ""
    helps: Named | None = None
    scene: int = 0
    question: str = ""
    answer: str = ""
    # True once the player has declined to ask, or the GM has answered.
    settled: bool = False
    amended: bool = False

    @property
    def labels(self) -> list[str]:
        labels = []
        if self.roll.typed:
            all_typed = all(t.typed for t in self.roll.throws if t.purpose in self.roll.hand.dice)
            labels.append("own dice" if all_typed else "some own dice")
        return [*labels, "amended"] if self.amended else labels

    @property
    def doing(self) -> str:
        helping = f" to help {self.helps.name}" if self.helps else ""
        return f"{self.sailor.name} rolls {self.roll.hand.approach}{helping}"

    @property
    def tally(self) -> str:
        count = self.roll.successes
        return f"{count} dice succeed" if count > 1 else f"{count or 'no'} die succeeds"

    @property
    def is_failure(self) -> bool:
        return not (self.roll.successes or self.helps)

    @property
    def gives_a_die(self) -> bool:
        return bool(self.helps and self.roll.successes)

    @property
    def follows(self) -> str:
        helped = self.helps if self.gives_a_die else None
        gift = f"{helped.name} gets one more die, until the scene ends. " if helped else ""
        return f"{gift}{OUTCOME_TEXTS[self.roll.outcome]}".strip()

    @property
    def prompt(self) -> str:
        return PROMPTS[self.roll.outcome]

    @property
    def may_ask(self) -> bool:
        return self.roll.bloodsalt and not self.question

    @property
    def summary(self) -> str:
        faces = ", ".join(str(face.shows) for face in self.roll.faces)
        result = f"{self.roll.outcome}{', BLOODSALT' if self.roll.bloodsalt else ''}"
        return f"{self.doing}: {result} ({faces} against {self.roll.number})"

    @property
    def headline(self) -> str:
        if not self.question:
            return self.summary
        return f"{self.summary}. “{self.question}” {self.answer}".rstrip()

    @property
    def search_text(self) -> str:
        return " · ".join(filter(None, (self.purpose, self.headline)))

    export_text = search_text

    def when_undone(self) -> CardState:
        return replace(self, answer="…" if self.answer else "")

    @property
    def result(self) -> str:
        return self.roll.outcome

    @property
    def involves(self) -> tuple[str, ...]:
        return tuple(each.key for each in (*self.roll.hand.helpers, self.helps) if each)

    @property
    def owed_offers(self) -> tuple[tuple[str, str], ...]:
        if self.settled or self.answer:
            return ()
        if self.question:
            return ((Offer.DEAN, SaltOfferKind.ANSWER),)
        return ((self.sailor.key, SaltOfferKind.QUESTION),) if self.may_ask else ()


@dataclass(frozen=True)
class SaltCallCard(CardState, kind="salt_call"):
    """The GM asks for a roll, and names its dice. With no approach, the player chooses."""

    sailors: tuple[Named, ...]
    purpose: str = ""
    approach: Approach | None = None
    prepared: bool = False
    edge: bool = False
    extra: int = 0
    # The keys of the sailors who need not roll after all.
    withdrawn: tuple[str, ...] = ()

    @property
    def excused(self) -> str:
        return ", ".join(each.name for each in self.sailors if each.key in self.withdrawn)

    @property
    def is_withdrawn(self) -> bool:
        return len(self.withdrawn) == len(self.sailors)

    @property
    def title(self) -> str:
        names = ", ".join(each.name for each in self.sailors)
        return f"The GM asks {names} to roll {self.approach or 'BLOOD or SALT'}"

    @property
    def terms(self) -> str:
        more = f"{self.extra} more {'die' if self.extra == 1 else 'dice'}" if self.extra else ""
        prepared = "Prepared" if self.prepared else ""
        edge = "An edge" if self.edge else ""
        return " · ".join(filter(None, (self.purpose, prepared, edge, more)))

    @property
    def headline(self) -> str:
        return ": ".join(filter(None, (self.title, self.terms)))

    @property
    def involves(self) -> tuple[str, ...]:
        return tuple(each.key for each in self.sailors)


@dataclass(frozen=True)
class SaltCostCard(CardState, kind="salt_cost"):
    """The GM offers a success without a roll, if the player accepts a cost (rule Z6)."""

    is_roll = True
    prompt = "What happens?"

    sailor: Named
    action: str
    cost: str
    taken: bool | None = None
    # The session in which it was decided.
    session: int = 0

    @property
    def title(self) -> str:
        how = {None: "can do it, at a cost", True: "goes ahead", False: "backs off"}[self.taken]
        return f"{self.sailor.name} {how}"

    @property
    def headline(self) -> str:
        attempt = f" ({self.action})" if self.action else ""
        return f"{self.title}{attempt}. The cost: {self.cost}"

    @property
    def result(self) -> str:
        return SaltOutcome.AT_A_COST if self.taken else ""

    @property
    def owed_offers(self) -> tuple[tuple[str, str], ...]:
        return ((self.sailor.key, SaltOfferKind.CHOICE),) if self.taken is None else ()
