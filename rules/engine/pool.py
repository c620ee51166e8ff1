"""Turns a RollSpec into the dice to roll and the flat modifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.engine.abilities import ABILITIES
from rules.engine.claims import Boon, Claim, Gift, Load, Power, Tag
from rules.engine.tracks import DEPRAVED_FROM

FLAT = 1
CALLED_PENALTIES = (4, 6, 8)
SKILL_DICE = (4, 6, 8)
PUSH_DIE = 4
LOAD_DIE = 4
DEPRAVITY = 2
# The Background bonus for each number of Blood Marks (B1), and the tiers of a Penalty (P3, P4).
LADDER = (FLAT, 4, 6, 8, 10)


class Role(StrEnum):
    D10 = "d10"
    SKILL = "skill"
    BACKGROUND = "background"
    LOAD = "load"
    FLAT = "flat"
    PENALTY = "penalty"


@dataclass(frozen=True)
class Part:
    """One term of the sum: `count` dice of `sides`, or a flat `amount`."""

    role: Role
    source: str
    note: str = ""
    sides: int = 0
    count: int = 0
    amount: int = 0
    flat_rule: str = ""

    def rule(self, claim: Claim) -> str:
        """The rule id, ability or heading that this part links to in the rules reference."""
        match self.role:
            case Role.D10:
                extra = (_power_rule(each) for each in claim.powers if each.gift is Gift.EXTRA_D10)
                return "H2" if claim.advantages else next(extra, "T1")
            case Role.SKILL:
                if claim.by_foe:
                    return "F2"
                return "T1" if claim.skill else "T3"
            case Role.BACKGROUND:
                return "B1"
            case Role.LOAD:
                return "E2"
            case Role.PENALTY:
                return _penalty_rule(claim)
            case Role.FLAT:
                return self.flat_rule


def background_bonus(blood_marks: int) -> int:
    return LADDER[blood_marks]


def stacked(penalties: Sequence[int]) -> int | None:
    """P3: the highest, raised one tier in all if there are several, to a d10 at most."""
    if len(penalties) < 2:
        return max(penalties, default=None)
    return LADDER[min(LADDER.index(max(penalties)) + 1, len(LADDER) - 1)]


def pool(claim: Claim) -> tuple[Part, ...]:
    """The parts in T7's order."""
    parts = [_d10s(claim)]
    if claim.skill:
        parts.append(
            Part(Role.SKILL, claim.skill.name, "" if claim.by_foe else "Skill", claim.skill.die, 1)
        )
    elif claim.push:
        parts.append(Part(Role.SKILL, "Push", "for 1 Stress", PUSH_DIE, 1))
    if claim.background:
        parts.append(_background(claim))
    if claim.wanted and claim.load is Load.HEAVY:
        parts.append(Part(Role.LOAD, "Heavy Load", "", LOAD_DIE, 1))
    if Tag.COMBAT in claim.tags and claim.stress >= DEPRAVED_FROM:
        parts.append(
            Part(Role.FLAT, "Depravity", "5 or more Stress", amount=DEPRAVITY, flat_rule="F5")
        )
    parts += [
        Part(Role.FLAT, each.name, amount=each.amount, flat_rule=_power_rule(each))
        for each in claim.powers
        if each.gift is Gift.BONUS
    ]
    parts += [
        Part(Role.FLAT, item.source, item.condition, amount=item.amount, flat_rule=item.rule)
        for item in claim.banked + claim.late_help
        if item.boon is not Boon.ADVANTAGE
    ]
    if claim.ruling:
        parts.append(
            Part(Role.FLAT, "The Dean’s ruling", amount=claim.ruling, flat_rule="Amendments")
        )
    if penalty := _penalty(claim):
        parts.append(penalty)
    return tuple(parts)


def _d10s(claim: Claim) -> Part:
    extra = [
        *claim.advantages,
        *(each.name for each in claim.powers if each.gift is Gift.EXTRA_D10),
    ]
    if extra:
        count = len(extra) + 1
        return Part(
            Role.D10, f"Best of {'two' if count == 2 else count} d10", ", ".join(extra), 10, count
        )
    return Part(Role.D10, "d10", "", 10, 1)


def _background(claim: Claim) -> Part:
    size = background_bonus(claim.blood_marks)
    if size == FLAT:
        return Part(Role.BACKGROUND, claim.background, "Background, no Blood Marks", amount=1)
    return Part(Role.BACKGROUND, claim.background, "Background", size, 1)


def _penalty(claim: Claim) -> Part | None:
    # P4: each Flaw is a Penalty the size of the Background bonus.
    flaws = [background_bonus(claim.blood_marks)] * len(claim.flaws)
    light = [LOAD_DIE] if claim.wanted and claim.load is Load.LIGHT else []
    hard_to_hit = [each for each in claim.strike.targets if each.penalty] if claim.strike else []
    potent = [claim.casting.penalty] if claim.casting and claim.casting.penalty else []
    size = stacked(
        [*claim.penalties, *light, *flaws, *potent, *(each.penalty for each in hard_to_hit)]
    )
    if size is None:
        return None
    causes = [f"d{max(claim.penalties)}"] if claim.penalties else []
    causes += ["another"] if len(claim.penalties) > 1 else []
    causes += ["a Light Load"] if light else []
    causes += [flaw.name for flaw in claim.flaws]
    causes += ["a potent Spell"] if potent else []
    causes += [f"hitting {each.name}" for each in hard_to_hit]
    note = (
        " and ".join(causes)
        if claim.flaws or light or hard_to_hit or potent or len(causes) > 1
        else ""
    )
    if size == FLAT:
        return Part(Role.PENALTY, "Penalty", note, amount=-1)
    return Part(Role.PENALTY, "Penalty", note, size, 1)


def _penalty_rule(claim: Claim) -> str:
    rules = ["P1" for _ in claim.penalties] + ["P4" for _ in claim.flaws]
    if claim.wanted and claim.load is Load.LIGHT:
        rules.append("E2")
    if claim.casting and claim.casting.penalty:
        rules.append("G3")
    if claim.strike:
        rules += ["F2" for each in claim.strike.targets if each.penalty]
    return "P3" if len(rules) > 1 else next(iter(rules), "P1")


def _power_rule(power: Power) -> str:
    if power.key in ABILITIES:
        return power.key
    # An item is a bare +1. A Pigmentation has a cost or a limit, or else applies by itself.
    return "E3" if power == Power(power.key, power.name, Gift.BONUS) else "B6"
