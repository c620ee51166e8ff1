"""The kinds of card in Blood & Ink: a test, a Deal, and requests to a Scholar."""

from dataclasses import dataclass, replace
from typing import Literal

from django.utils.functional import cached_property
from pydantic import ConfigDict

from rules.engine.ink.card_upgraders import STORED_KEYS, add_keys_to_deal, add_keys_to_test
from rules.engine.ink.combat.direct_harm import DirectHarm
from rules.engine.ink.combat.hidden_foe_figures import (
    redact_roll,
    redact_targets,
    without_hidden_foes,
)
from rules.engine.ink.combat.strikes import TargetResult
from rules.engine.ink.inquiries import reach_of
from rules.engine.ink.magic.casting_steps import elements_as_cast
from rules.engine.ink.magic.misspells import MisspellHarm
from rules.engine.ink.magic.spells import MISSPELL, MISSPELL_HARM, Elements
from rules.engine.ink.rolls.breakdown import SUCCESS_FROM, Band
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import AdditionalEffect, RollSpec, SpecialRoll, Tag
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.cards import CardState
from rules.models import Card, Offer
from sheets.ink.log import card_text

# For any card that holds a Roll or a part of one, so that renamed fields keep their stored keys.
ROLL_CONFIG = ConfigDict(alias_generator=lambda name: STORED_KEYS.get(name, name))


@dataclass(frozen=True)
class RollCard(CardState, kind="test"):
    is_roll = True
    upgraders = (add_keys_to_test,)
    __pydantic_config__ = ROLL_CONFIG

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
    def is_shown_on_parent(self) -> bool:
        return self.spec.special_roll in (SpecialRoll.REVEL, SpecialRoll.DEFENSE)

    @property
    def spec(self) -> RollSpec:
        return self.roll.spec

    @cached_property
    def target_results(self) -> tuple[TargetResult, ...]:
        return self.roll.target_results

    @cached_property
    def target_texts(self) -> tuple[card_text.TargetText, ...]:
        return card_text.describe_targets(self.roll, self.defenses)

    @property
    def owed_offers(self) -> tuple[tuple[str, str], ...]:
        roll, casting = self.roll, self.spec.casting
        owed = [(roll.scholar.key, "")] if roll.owes else []
        if casting and roll.misspells and (casting.misspell_harm or not casting.misspell):
            owed.append((Offer.DEAN, MISSPELL_HARM if casting.misspell_harm else MISSPELL))
        return (*owed, *_owed_for(self.target_results))

    @property
    def targets(self) -> tuple[Named, ...]:
        subjects = self.spec.casting.subjects if self.spec.casting else ()
        return (*(result.target for result in self.target_results), *subjects)

    @property
    def elements(self) -> Elements:
        return elements_as_cast(self.spec)

    def for_players(self) -> "RollCard":
        defenses = tuple(map(redact_roll, self.defenses))
        return replace(self, roll=redact_roll(self.roll), defenses=defenses)

    @cached_property
    def title(self) -> str:
        return card_text.roll_title(self.roll, self.targets)

    @property
    def verdict(self) -> str:
        return f"{self.roll.breakdown.total}, {self.band}"

    @property
    def band(self) -> str:
        """The result in a word. A Defense, a Foe's Attack and a Search have words of their own."""
        if self.spec.void:
            return "Not needed"
        if self.spec.is_defense:
            return "Fails" if self.roll.is_lost_defense else "Holds"
        if self.spec.by_foe:
            return "Miss" if self.roll.failed else "Hit"
        if self.is_only_reach:
            return f"Reach {reach_of(self.roll.breakdown.total)}"
        return self.roll.band

    @property
    def is_only_reach(self) -> bool:
        """C2: the guess decides a Search. Only a Triumph is named, for its Additional Effect."""
        return self.spec.search and self.roll.band is not Band.TRIUMPH

    @cached_property
    def summary(self) -> str:
        return f"{self.title}: {self.verdict}"

    @cached_property
    def headline(self) -> str:
        return ". ".join((self.summary, *self._hits))

    @property
    def search_text(self) -> str:
        return f"{self.summary} {self.gist}"

    @property
    def result(self) -> str:
        return self.roll.band

    @property
    def has_bands(self) -> bool:
        """A Defense must beat an Attack instead, and a Search's total is a guess's reach."""
        return not (self.spec.is_defense or self.spec.search or self.spec.by_foe or self.spec.void)

    @property
    def needed(self) -> int | None:
        return SUCCESS_FROM if self.has_bands else None

    @property
    def is_failure(self) -> bool:
        """A special roll, a Help and an Attack each have a cost or a result of their own."""
        spec = self.spec
        return (
            self.has_bands
            and self.roll.failed
            and not (spec.special_roll or spec.helps or spec.strike)
        )

    @property
    def involves(self) -> tuple[str, ...]:
        return tuple(each.key for each in self.targets)

    @property
    def _hits(self) -> list[str]:
        return [] if self.roll.failed else [each.gist for each in self.target_texts]

    @cached_property
    def labels(self) -> list[str]:
        labels = {
            "own dice": self.roll.breakdown.typed,
            f"rolled by {self.rolled_by}": self.rolled_by,
            "amended": self.amended,
        }
        return [label for label, applies in labels.items() if applies]

    @cached_property
    def outcomes(self) -> list[str]:
        """One line for each result, apart from the harm to its targets."""
        lines = card_text.describe_outcomes(self.roll, self.defenses)
        if self.revel:
            revelled = RollCard(self.revel)
            lines += [f"Blood History: {revelled.verdict}", *revelled.outcomes]
        if self.ruling_reason:
            lines.append(f"The Dean: {self.ruling_reason}")
        return lines

    @property
    def export_text(self) -> str:
        return " · ".join(filter(None, (self.summary, self.gist)))

    @cached_property
    def gist(self) -> str:
        critical = "Critical Hit" if self.roll.is_critical else ""
        parts = (self.purpose, critical, *self._hits, *self.outcomes, *self.labels)
        return " · ".join(filter(None, parts))

    @property
    def prompt(self) -> str:
        if self.spec.effect is AdditionalEffect.STORY_TELL:
            return "Describe how it happens…"
        return "The flashback, if you like…" if self.spec.advantages else "What happened?"


@dataclass(frozen=True)
class DealCard(CardState, kind="harm"):
    """The Dean's Deal: harm with no test, to which allies can still react."""

    is_roll = True
    upgraders = (add_keys_to_deal,)
    __pydantic_config__ = ROLL_CONFIG

    effect: DirectHarm
    # Only what the Dean ticked. The Strike's own flag could reveal that a hidden Foe is not Folk.
    eldritch: bool = False

    @property
    def spec(self) -> RollSpec:
        return self.effect.spec

    @property
    def target_results(self) -> tuple[TargetResult, ...]:
        return self.effect.target_results

    @property
    def target_texts(self) -> tuple[card_text.TargetText, ...]:
        return card_text.describe_targets(self.effect)

    @property
    def owed_offers(self) -> tuple[tuple[str, str], ...]:
        return _owed_for(self.target_results)

    @property
    def involves(self) -> tuple[str, ...]:
        return tuple(result.target.key for result in self.target_results)

    def for_players(self) -> "DealCard":
        spec, consequences = redact_targets(self.spec, self.effect.consequences)
        at_roll = without_hidden_foes(self.effect.at_roll)
        effect = replace(self.effect, spec=spec, consequences=consequences, at_roll=at_roll)
        return replace(self, effect=effect)

    @property
    def title(self) -> str:
        strike = self.spec.strike
        assert strike
        what = MisspellHarm(strike.amount, strike.blood_stain, strike.ink_stain, self.eldritch)
        return f"The Dean deals {card_text.join_names(strike.targets)} {what}"

    @property
    def summary(self) -> str:
        """Names the source, since a track's history shows only the summary."""
        assert self.spec.strike
        source = self.spec.strike.source.name
        return f"{self.title} ({source})" if source else self.title

    @property
    def outcomes(self) -> list[str]:
        return card_text.describe_deal_outcomes(self.effect)

    @property
    def gist(self) -> str:
        assert self.spec.strike
        parts = (self.spec.strike.source.name, *(each.gist for each in self.target_texts))
        return " · ".join(filter(None, (*parts, *self.outcomes)))

    @property
    def headline(self) -> str:
        return f"{self.title}. {self.gist}"


@dataclass(frozen=True)
class AskCard(CardState, kind="ask"):
    """A test that the Dean has prepared. Each Scholar asked owes a roll."""

    __pydantic_config__ = ROLL_CONFIG

    scholars: tuple[Named, ...]
    everyone: bool
    purpose: str = ""
    skill: str = ""
    penalty: int = 0
    tags: tuple[Tag, ...] = ()
    # Set when a rule asks for the test: which test, why, and about which Debt.
    special_roll: SpecialRoll | None = None
    occasion: str = ""
    details: tuple[str, ...] = ()
    debt: str = ""
    # Flaws that the Dean has named. Each starts ticked for the Scholar who has it.
    flaws: tuple[Named, ...] = ()

    @property
    def is_one_tap(self) -> bool:
        """Whether it says enough to be rolled without the tray."""
        return bool(self.skill or self.tags) and not self.special_roll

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
        flaws = (f"Flaw: {each.name}" for each in self.flaws)
        return " · ".join(filter(None, (self.skill, penalty, *self.tags, *flaws)))

    @property
    def headline(self) -> str:
        return f"{self.title}: {self.terms}" if self.terms else self.title


@dataclass(frozen=True)
class AdvantageCard(CardState, kind="advantage"):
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
class SacrificeCard(CardState, kind="sacrifice"):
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


def roll_or_deal_of(card: Card) -> RollCard | DealCard:
    state = CardState.of(card)
    if card.sealed or not isinstance(state, RollCard | DealCard):
        raise Refusal("That card is no longer in play.")
    return state


def who_may_write_on(card: Card) -> set[str]:
    """The Scholars whose players may write on a card: its own, and an ally in its flashback."""
    if card.kind != RollCard.kind or card.sealed or card.removed:
        return set()
    spec = RollCard.of(card).spec
    writers = {card.subject, *(bonus.giver for bonus in spec.banked if bonus.giver)}
    return writers | {spec.ally.key} if spec.ally else writers


def _owed_for(results: tuple[TargetResult, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((result.target.key, owed.value) for result in results for owed in result.owed())
