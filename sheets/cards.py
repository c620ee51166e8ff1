"""The cards of Blood & Ink."""

from dataclasses import dataclass, replace
from typing import Literal

from django.db.models import Q, QuerySet

from rules.cards import CardState
from rules.engine.allies import HELP_BONUS
from rules.engine.claims import Answer, Claim, Effect, Tag, Trial
from rules.engine.consequences import Consequence
from rules.engine.effects import HarmfulEffect
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.engine.rolls import Roll
from rules.engine.strikes import Blow, Owed, Strike
from rules.engine.trials import MEANINGS
from rules.engine.veils import veiled_blows, veiled_roll
from rules.engine.working import Band
from rules.models import Card, Offer, Table
from sheets.models import Scholar
from sheets.telling import ToldBlow, is_harm, moved_by, told_blows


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
    # F6: and so are the Defenses against it.
    defenses: tuple[Roll, ...] = ()

    @property
    def claim(self) -> Claim:
        return self.roll.claim

    @property
    def blows(self) -> tuple[Blow, ...]:
        return self.roll.blows

    @property
    def told_blows(self) -> tuple[ToldBlow, ...]:
        return told_blows(self.claim, self.blows, self.roll.consequences, self.defenses)

    @property
    def owed(self) -> tuple[tuple[str, str], ...]:
        return (*[(self.roll.scholar.key, "")] * self.roll.owes, *_owed_for(self.blows))

    def for_players(self) -> "Tested":
        defenses = tuple(map(veiled_roll, self.defenses))
        return replace(self, roll=veiled_roll(self.roll), defenses=defenses)

    @property
    def title(self) -> str:
        name, claim = self.roll.scholar.name, self.roll.claim
        if claim.strike:
            return f"{name} attacks {_names(claim.strike)}".strip()
        if claim.trial is Trial.DEFENSE:
            return f"{name} Defends against {claim.against}"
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
        return f"{self.roll.working.total}, {self.band}"

    @property
    def band(self) -> str:
        """What matters of a Defense is whether it holds."""
        if self.claim.trial is Trial.DEFENSE:
            return "Fails" if self.roll.is_lost_defense else "Holds"
        return self.roll.working.band

    @property
    def summary(self) -> str:
        return f"{self.title}: {self.verdict}"

    @property
    def headline(self) -> str:
        return ". ".join((self.summary, *self._hits))

    @property
    def _hits(self) -> list[str]:
        return [] if self.roll.failed else [each.gist for each in self.told_blows]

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
            self._outcome(each)
            for each in roll.consequences
            if not (each.key.startswith("draw") or is_harm(each))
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
        critical = "Critical Hit" * self.roll.is_critical
        parts = (self.purpose, critical, *self._hits, *self.outcomes, *self.labels)
        return " · ".join(filter(None, parts))

    @property
    def prompt(self) -> str:
        if self.roll.claim.effect is Effect.STORY_TELL:
            return "Describe how it happens…"
        return "The flashback, if you like…" if self.roll.claim.advantages else "What happened?"

    def _outcome(self, consequence: Consequence) -> str:
        cause, shifts, moved = consequence.cause, consequence.shifts, moved_by(consequence)
        if consequence.scholar.key != self.roll.scholar.key:
            cause = _whose(consequence)
        if cause == self.roll.claim.effect:
            return f"Takes {cause} ({moved})" if moved else f"Takes {cause}"
        if consequence.key == "serendipity":
            spent = shifts[-1]
            return f"{spent}" if spent.after else f"The last Serendipity: Cursed ({moved})"
        return f"{cause}: {moved}" if moved else ""


@dataclass(frozen=True)
class Dealt(CardState, kind="harm"):
    """The Dean's Deal: harm with no test, which allies can still answer."""

    is_roll = True

    effect: HarmfulEffect

    @property
    def claim(self) -> Claim:
        return self.effect.claim

    @property
    def blows(self) -> tuple[Blow, ...]:
        return self.effect.blows

    @property
    def told_blows(self) -> tuple[ToldBlow, ...]:
        return told_blows(self.claim, self.blows, self.effect.consequences)

    @property
    def owed(self) -> tuple[tuple[str, str], ...]:
        return _owed_for(self.blows)

    def for_players(self) -> "Dealt":
        claim, consequences = veiled_blows(self.claim, self.effect.consequences)
        return Dealt(replace(self.effect, claim=claim, consequences=consequences))

    @property
    def summary(self) -> str:
        strike = self.claim.strike
        assert strike
        return (
            f"The Dean deals {_names(strike)} {strike.amount}{' eldritch' * strike.eldritch} Stress"
        )

    @property
    def outcomes(self) -> list[str]:
        others = (each for each in self.effect.consequences if not is_harm(each))
        return [f"{_whose(each)}: {moved}" for each in others if (moved := moved_by(each))]

    @property
    def gist(self) -> str:
        assert self.claim.strike
        parts = (self.claim.strike.source.name, *(each.gist for each in self.told_blows))
        return " · ".join(filter(None, (*parts, *self.outcomes)))

    @property
    def headline(self) -> str:
        return f"{self.summary}. {self.gist}"


def harmful(card: Card) -> Tested | Dealt:
    state = CardState.of(card)
    if card.sealed or not isinstance(state, Tested | Dealt):
        raise Refusal("That card is no longer in play.")
    return state


def _owed_for(blows: tuple[Blow, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((blow.target.key, owed.value) for blow in blows for owed in blow.owed())


def _names(strike: Strike) -> str:
    names = [each.name for each in strike.targets]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _whose(consequence: Consequence) -> str:
    return f"{consequence.cause} {'on' if consequence.begun else 'from'} {consequence.scholar.name}"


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


IS_ASK = Q(card__kind=Asked.kind) | Q(kind=Owed.RESIST)


def asked_by(offer: Offer) -> Asked:
    """B7's Resist waits on the card that did the harm."""
    if offer.kind != Owed.RESIST:
        return Asked.of(offer.card)
    strike = harmful(offer.card).claim.strike
    after = f", after {strike.source.name}" if strike and strike.source.name else ""
    return Asked((), False, f"{Trial.RESIST_FLAW}{after}", trial=Trial.RESIST_FLAW)


def is_current(table: Table, card: Card) -> bool:
    """T7: players can amend a test until it is settled, the next one, or the session's end.

    A Help or a Blood History lasts only as long as the test that it belongs to.
    """
    roll = Tested.of(card).roll
    if roll.is_settled or not is_newest(table, card):
        return False
    belongs = card.parent_id and roll.claim.trial is not Trial.DEFENSE
    return not (belongs and card.parent) or is_current(table, card.parent)


def is_newest(table: Table, card: Card) -> bool:
    """Whether its Scholar has made no test since, in this session, but for its Blood History."""
    later = _tests_since(card.table_id, card.subject, card.position).exclude(parent=card)
    return card.position > table.closed_at and not later.exists()


def harm_is_fresh(table: Table, card_uid: str, target: Scholar) -> bool:
    """F7: whether the target has been neither tested nor harmed since this card harmed them."""
    latest = target.harmed_by == card_uid and target.harmed_at > table.closed_at
    return latest and not _tests_since(table.pk, target.uid, target.harmed_at).exists()


def _tests_since(table_id: int, subject: str, position: int) -> QuerySet[Card]:
    tests = Card.objects.filter(table=table_id, subject=subject, kind=Tested.kind)
    return tests.filter(position__gt=position, removed=False, sealed=False)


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
    offers = Offer.objects.filter(IS_ASK, table=table, card__uid=ask_uid, removed=True)
    tests = Card.objects.filter(table=table, kind=Tested.kind, removed=False)
    return tests.filter(position__in=offers.values("revision"))
