"""The cards of Blood & Ink."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import QuerySet

from rules.cards import CardState
from rules.engine.allies import HELP_BONUS
from rules.engine.claims import Answer, Effect, Named, Tag, Trial
from rules.engine.consequences import Consequence
from rules.engine.rolls import Roll
from rules.engine.tracks import worded
from rules.engine.trials import MEANINGS
from rules.engine.working import Band
from rules.models import Card, Offer, Table


@dataclass(frozen=True)
class Tested(CardState, kind="test"):
    __test__ = False  # Its name would otherwise have pytest collect it.
    is_roll = True

    roll: Roll
    purpose: str = ""
    # Whoever rolled in place of the Scholar's own player.
    rolled_by: str = ""
    ruling_reason: str = ""
    amended: bool = False
    # The uids of the Debt that it resists, and of the Flaw or item that it put on the sheet.
    debt: str = ""
    gain: str = ""
    # The session, day and scene in which it was rolled.
    periods: tuple[str, ...] = ()
    # B2: its Blood History test, which is shown on this card.
    revel: Roll | None = None

    @property
    def title(self) -> str:
        name, claim = self.roll.scholar.name, self.roll.claim
        if claim.helps:
            return f"{name} helps {claim.helps.name}"
        if claim.wanted:
            return f"{name} reaches for {claim.wanted.name}"
        if claim.trial:
            return f"{name} tests {claim.trial}"
        if claim.skill:
            return f"{name} tests {claim.skill.name}"
        return f"{name} pushes" if claim.push else f"{name} tests with no Skill"

    @property
    def verdict(self) -> str:
        return f"{self.roll.working.total}, {self.roll.working.band}"

    @property
    def headline(self) -> str:
        return f"{self.title}: {self.verdict}"

    @property
    def labels(self) -> list[str]:
        labels = {
            "own dice": self.roll.working.typed,
            f"rolled by {self.rolled_by}": self.rolled_by,
            "amended": self.amended,
        }
        return [label for label, applies in labels.items() if applies]

    @property
    def outcomes(self) -> list[str]:
        """What came of it, a sentence each."""
        roll = self.roll
        lines = [
            self._outcome(each) for each in roll.consequences if not each.key.startswith("draw")
        ]
        if roll.claim.helps:
            lines.insert(0, f"+{HELP_BONUS[roll.working.band]} to {roll.claim.helps.name}’s test")
        band = Band.SUCCESS if roll.claim.answer is Answer.MAKESHIFT else roll.working.band
        if trial := roll.claim.trial:
            lines.insert(0, MEANINGS.get((trial, band), ""))
        if roll.claim.answer is Answer.LEAVE:
            lines.append("Does not buy it" if roll.claim.wanted else "Leaves the Stain")
        if self.revel:
            revelled = Tested(self.revel)
            lines += [f"Blood History: {revelled.verdict}", *revelled.outcomes]
        if self.ruling_reason:
            lines.append(f"The Dean: {self.ruling_reason}")
        return [line for line in lines if line]

    @property
    def gist(self) -> str:
        return " · ".join(filter(None, (self.purpose, *self.outcomes, *self.labels)))

    @property
    def prompt(self) -> str:
        if self.roll.claim.effect is Effect.STORY_TELL:
            return "Describe how it happens…"
        return "The flashback, if you like…" if self.roll.claim.advantages else "What happened?"

    def _outcome(self, consequence: Consequence) -> str:
        cause, shifts = consequence.cause, consequence.shifts
        if consequence.scholar.key != self.roll.scholar.key:
            cause = f"{cause} from {consequence.scholar.name}"
        moved = ", ".join([*worded(shifts), *(["Aegis covers it"] * consequence.uses_aegis)])
        if cause == self.roll.claim.effect:
            return f"Takes {cause} ({moved})" if moved else f"Takes {cause}"
        if consequence.key == "serendipity":
            spent = shifts[-1]
            return f"{spent}" if spent.after else f"The last Serendipity: Cursed ({moved})"
        return f"{cause}: {moved}" if moved else ""


@dataclass(frozen=True)
class Asked(CardState, kind="ask"):
    """A test that the Dean has prepared. Each Scholar asked owes a roll."""

    scholars: tuple[Named, ...]
    everyone: bool
    purpose: str = ""
    skill: str = ""
    penalty: int = 0
    tags: tuple[Tag, ...] = ()
    # The rules ask for tests too: then this says which, why, and of what Debt.
    trial: Trial | None = None
    occasion: str = ""
    details: tuple[str, ...] = ()
    debt: str = ""

    @property
    def title(self) -> str:
        if self.occasion:
            return self.occasion
        who = "everyone" if self.everyone else ", ".join(each.name for each in self.scholars)
        return f"The Dean asks {who} for a test"

    @property
    def terms(self) -> str:
        return " · ".join(filter(None, (*self.details, self.purpose, self.conditions)))

    @property
    def request(self) -> str:
        return " · ".join(filter(None, (self.purpose, self.conditions))) or "Any test that fits"

    @property
    def conditions(self) -> str:
        penalty = f"a d{self.penalty} Penalty" if self.penalty else ""
        return " · ".join(filter(None, (self.skill, penalty, *self.tags)))

    @property
    def headline(self) -> str:
        return f"{self.title}: {self.terms}" if self.terms else self.title


@dataclass(frozen=True)
class Advantage(CardState, kind="advantage"):
    """H2, ahead of the roll."""

    scholar: Named
    ally: Named
    status: Literal["asked", "given", "declined"]
    cost: str = ""

    @property
    def headline(self) -> str:
        return {
            "asked": f"{self.scholar.name} asks {self.ally.name} for Advantage",
            "given": f"{self.ally.name} gives {self.scholar.name} Advantage",
            "declined": f"{self.ally.name} does not give {self.scholar.name} Advantage",
        }[self.status]


def is_current(table: Table, card: Card) -> bool:
    """T7: players can amend a test until it is settled, the next one, or the session's end.

    Its own Blood History does not count, and a Help lasts as long as the test that it helped.
    """
    later = Card.objects.filter(
        table=card.table_id,
        subject=card.subject,
        kind=Tested.kind,
        position__gt=card.position,
        removed=False,
        sealed=False,
    )
    if card.position <= table.closed_at or Tested.of(card).roll.is_settled:
        return False
    if later.exclude(parent=card).exists():
        return False
    return card.parent is None or is_current(table, card.parent)


def storytellers(card: Card) -> set[str]:
    """The Scholars whose players may write on a card: its own, and an ally in its flashback."""
    if card.kind != Tested.kind or card.sealed or card.removed:
        return set()
    claim = Tested.of(card).roll.claim
    allies = {item.giver for item in claim.banked if item.giver}
    return {card.subject, *allies, *([claim.ally.key] if claim.ally else [])}


def advantage_asked_by(table: Table, scholar_uid: str) -> QuerySet[Offer]:
    """The Scholar's requests that no ally has answered yet."""
    offers = Offer.objects.filter(table=table, removed=False).select_related("card")
    return offers.filter(card__kind=Advantage.kind, card__subject=scholar_uid)


def answers_to(table: Table, ask_uid: str) -> QuerySet[Card]:
    """The tests rolled for an ask. Each joined the log at the revision that closed its Offer."""
    offers = Offer.objects.filter(
        table=table, card__uid=ask_uid, card__kind=Asked.kind, removed=True
    )
    tests = Card.objects.filter(table=table, kind=Tested.kind, removed=False)
    return tests.filter(position__in=offers.values("revision"))
