"""The kinds of card in Blood & Ink: a test, a Deal, and requests to a Scholar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.cards import CardState
from rules.engine.allies import HELP_BONUS
from rules.engine.casting import elements_as_cast
from rules.engine.claims import Answer, Claim, Effect, Tag, Trial
from rules.engine.differences import Consequence, StepKind
from rules.engine.effects import HarmfulEffect
from rules.engine.misspells import Toll
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.engine.rolls import Roll
from rules.engine.spells import MISSPELL, TOLL, Elements
from rules.engine.strikes import Blow
from rules.engine.trials import MEANINGS
from rules.engine.upgraders import add_keys_to_deal, add_keys_to_test
from rules.engine.veils import unveiled, veiled_blows, veiled_roll
from rules.models import Card, Offer
from sheets.telling import ToldBlow, is_harm, moved_by, told_blows, told_casting


@dataclass(frozen=True)
class Tested(CardState, kind="test"):
    __test__ = False  # Its name would otherwise have pytest collect it.
    is_roll = True
    upgraders = (add_keys_to_test,)

    roll: Roll
    purpose: str = ""
    # Whoever rolled in place of the Scholar's own player.
    rolled_by: str = ""
    ruling_reason: str = ""
    amended: bool = False
    # The uids of the Debt that it resists, and of the Flaw or item that it put on the sheet.
    debt: str = ""
    gain: str = ""
    # The note that it wrote on that item, so that an amendment never overwrites a player's own.
    gain_note: str = ""
    # The uid of the Deal that its Misspell called for.
    deal: str = ""
    # The session, day and scene in which it was rolled.
    periods: tuple[str, ...] = ()
    # Its Blood History test (B2) and the Defenses against it (F6) are shown on this card.
    revel: Roll | None = None
    defenses: tuple[Roll, ...] = ()
    # C2: whether a guess has been locked on its total.
    locked: bool = False

    @property
    def claim(self) -> Claim:
        return self.roll.claim

    @property
    def target_results(self) -> tuple[Blow, ...]:
        return self.roll.target_results

    @property
    def target_texts(self) -> tuple[ToldBlow, ...]:
        return told_blows(
            self.claim,
            self.target_results,
            self.roll.consequences,
            self.defenses,
            self.roll.is_critical,
        )

    @property
    def owed_offers(self) -> tuple[tuple[str, str], ...]:
        roll, casting = self.roll, self.claim.casting
        owed = [(roll.scholar.key, "")] if roll.owes else []
        if casting and roll.misspells and (casting.toll or not casting.misspell):
            owed.append((Offer.DEAN, TOLL if casting.toll else MISSPELL))
        return (*owed, *_owed_for(self.target_results))

    @property
    def targets(self) -> tuple[Named, ...]:
        subjects = self.claim.casting.subjects if self.claim.casting else ()
        return (*(result.target for result in self.target_results), *subjects)

    @property
    def elements(self) -> Elements:
        return elements_as_cast(self.claim)

    def for_players(self) -> "Tested":
        defenses = tuple(map(veiled_roll, self.defenses))
        return replace(self, roll=veiled_roll(self.roll), defenses=defenses)

    @property
    def title(self) -> str:
        name, claim = self.roll.scholar.name, self.roll.claim
        if claim.casting:
            title = f"{name} casts {claim.casting.name}"
            if not self.targets:
                return title
            return f"{title} {'at' if claim.strike else 'on'} {_names(self.targets)}"
        if claim.strike:
            return f"{name} attacks {_names(self.targets)}".strip()
        if claim.is_defense:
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
        """The result in a word. A Defense and a Foe's Attack have words of their own."""
        if self.claim.void:
            return "Not needed"
        if self.claim.is_defense:
            return "Fails" if self.roll.is_lost_defense else "Holds"
        if self.claim.by_foe:
            return "Miss" if self.roll.failed else "Hit"
        return self.roll.band

    @property
    def summary(self) -> str:
        return f"{self.title}: {self.verdict}"

    @property
    def headline(self) -> str:
        return ". ".join((self.summary, *self._hits))

    @property
    def search_text(self) -> str:
        return f"{self.summary} {self.gist}"

    @property
    def result(self) -> str:
        return self.roll.band

    @property
    def involves(self) -> tuple[str, ...]:
        return tuple(each.key for each in self.targets)

    @property
    def _hits(self) -> list[str]:
        return [] if self.roll.failed else [each.gist for each in self.target_texts]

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
        """One line for each result, apart from the harm to its targets."""
        roll = self.roll
        lines = [
            self._outcome(each)
            for each in roll.consequences
            if each.kind not in (StepKind.BONUS_SPENT, StepKind.HARM)
        ]
        lines[:0] = told_casting(roll)
        if roll.claim.helps:
            lines.insert(0, f"+{HELP_BONUS[roll.working.band]} to {roll.claim.helps.name}’s test")
        if trial := roll.claim.trial:
            lines.insert(0, MEANINGS.get((trial, roll.band), ""))
        if roll.claim.answer is Answer.MAKESHIFT:
            lines.insert(0, "Makes do, and gives up the Triumph")
        if roll.claim.void:
            lines.insert(0, "The Attack was amended and no longer hits, so this costs nothing")
        lines += [
            f"{each.scholar.name}’s Defense is not needed, and is taken back"
            for each in self.defenses
            if each.claim.void
        ]
        if roll.claim.answer is Answer.LEAVE:
            lines.append("Does not buy it" if roll.claim.wanted else "Leaves the Stain")
        if self.revel:
            revelled = Tested(self.revel)
            lines += [f"Blood History: {revelled.verdict}", *revelled.outcomes]
        if self.ruling_reason:
            lines.append(f"The Dean: {self.ruling_reason}")
        return [line for line in lines if line]

    @property
    def export_text(self) -> str:
        return " · ".join(filter(None, (self.summary, self.gist)))

    @property
    def gist(self) -> str:
        critical = "Critical Hit" if self.roll.is_critical else ""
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
            cause = _cause_with_name(consequence)
        if consequence.kind is StepKind.ADDITIONAL_EFFECT:
            return f"Takes {cause} ({moved})" if moved else f"Takes {cause}"
        if consequence.kind is StepKind.SERENDIPITY:
            spent = shifts[-1]
            return f"{spent}" if spent.after else f"The last Serendipity: Cursed ({moved})"
        return f"{cause}: {moved}" if moved else ""


@dataclass(frozen=True)
class Dealt(CardState, kind="harm"):
    """The Dean's Deal: harm with no test, to which allies can still react."""

    is_roll = True
    upgraders = (add_keys_to_deal,)

    effect: HarmfulEffect
    # Only what the Dean ticked. The Strike's own flag could reveal that a hidden Foe is not Folk.
    eldritch: bool = False

    @property
    def claim(self) -> Claim:
        return self.effect.claim

    @property
    def target_results(self) -> tuple[Blow, ...]:
        return self.effect.target_results

    @property
    def target_texts(self) -> tuple[ToldBlow, ...]:
        return told_blows(self.claim, self.target_results, self.effect.consequences)

    @property
    def owed_offers(self) -> tuple[tuple[str, str], ...]:
        return _owed_for(self.target_results)

    @property
    def involves(self) -> tuple[str, ...]:
        return tuple(result.target.key for result in self.target_results)

    def for_players(self) -> "Dealt":
        claim, consequences = veiled_blows(self.claim, self.effect.consequences)
        stood = unveiled(self.effect.stood)
        effect = replace(self.effect, claim=claim, consequences=consequences, stood=stood)
        return replace(self, effect=effect)

    @property
    def title(self) -> str:
        strike = self.claim.strike
        assert strike
        what = Toll(strike.amount, strike.blood_stain, strike.ink_stain, self.eldritch)
        return f"The Dean deals {_names(strike.targets)} {what}"

    @property
    def summary(self) -> str:
        """Names the source, since a track's history shows only the summary."""
        assert self.claim.strike
        source = self.claim.strike.source.name
        return f"{self.title} ({source})" if source else self.title

    @property
    def outcomes(self) -> list[str]:
        if self.claim.void:
            return ["Taken back: the casting no longer Misspells"]
        others = (each for each in self.effect.consequences if not is_harm(each))
        return [
            f"{_cause_with_name(each)}: {moved}" for each in others if (moved := moved_by(each))
        ]

    @property
    def gist(self) -> str:
        assert self.claim.strike
        parts = (self.claim.strike.source.name, *(each.gist for each in self.target_texts))
        return " · ".join(filter(None, (*parts, *self.outcomes)))

    @property
    def headline(self) -> str:
        return f"{self.title}. {self.gist}"


def harmful(card: Card) -> Tested | Dealt:
    state = CardState.of(card)
    if card.sealed or not isinstance(state, Tested | Dealt):
        raise Refusal("That card is no longer in play.")
    return state


def _owed_for(results: tuple[Blow, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((result.target.key, owed.value) for result in results for owed in result.owed())


def _names(targets: Sequence[Named]) -> str:
    names = [each.name for each in targets]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _cause_with_name(consequence: Consequence) -> str:
    given = consequence.begun or consequence.kind in (StepKind.HEALING, StepKind.GIFT)
    return f"{consequence.cause} {'for' if given else 'from'} {consequence.scholar.name}"


@dataclass(frozen=True)
class Asked(CardState, kind="ask"):
    """A test that the Dean has prepared. Each Scholar asked owes a roll."""

    scholars: tuple[Named, ...]
    everyone: bool
    purpose: str = ""
    skill: str = ""
    penalty: int = 0
    tags: tuple[Tag, ...] = ()
    # Set when a rule asks for the test: which test, why, and about which Debt.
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
    """A request for Advantage before a roll (H2)."""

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


@dataclass(frozen=True)
class Sacrifice(CardState, kind="sacrifice"):
    """A request that a target bear a Gore Spell's sacrifice (G5)."""

    scholar: Named
    ally: Named
    status: Literal["asked", "given", "declined"]
    stress: int

    @property
    def headline(self) -> str:
        what = f"a sacrifice of {self.stress} Stress"
        return {
            "asked": f"{self.scholar.name} asks {self.ally.name} to bear {what}",
            "given": f"{self.ally.name} will bear {what} for {self.scholar.name}",
            "declined": f"{self.ally.name} will not bear {what} for {self.scholar.name}",
        }[self.status]


def storytellers(card: Card) -> set[str]:
    """The Scholars whose players may write on a card: its own, and an ally in its flashback."""
    if card.kind != Tested.kind or card.sealed or card.removed:
        return set()
    claim = Tested.of(card).roll.claim
    allies = {item.giver for item in claim.banked if item.giver}
    return {card.subject, *allies, *([claim.ally.key] if claim.ally else [])}
