"""Turns a RollSpec into the dice to roll and the flat modifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character.tracks import DEPRAVED_FROM
from rules.engine.ink.rolls.spec import BonusKind, Load, Power, PowerKind, RollSpec, Tag

FLAT = 1
CALLED_PENALTIES = (4, 6, 8)
SKILL_DICE = (4, 6, 8)
PUSH_DIE = 4
LOAD_DIE = 4
DEPRAVITY = 2
# The Background bonus for each number of Blood Marks (B1), and the tiers of a Penalty (P3, P4).
BONUS_TIERS = (FLAT, 4, 6, 8, 10)


class PartRole(StrEnum):
    D10 = "d10"
    SKILL = "skill"
    BACKGROUND = "background"
    LOAD = "load"
    FLAT = "flat"
    PENALTY = "penalty"


@dataclass(frozen=True)
class PoolPart:
    """One term of the sum: `count` dice of `sides`, or a flat `amount`."""

    role: PartRole
    source: str
    note: str = ""
    sides: int = 0
    count: int = 0
    amount: int = 0
    flat_rule: str = ""

    def rule(self, spec: RollSpec) -> str:
        """The rule id, ability or heading that this part links to in the rules reference."""
        match self.role:
            case PartRole.D10:
                extra = (
                    _power_rule(each) for each in spec.powers if each.gift is PowerKind.EXTRA_D10
                )
                return "H2" if spec.advantages else next(extra, "T1")
            case PartRole.SKILL:
                if spec.by_foe:
                    return "F2"
                return "T1" if spec.skill else "T3"
            case PartRole.BACKGROUND:
                return "B1"
            case PartRole.LOAD:
                return "E2"
            case PartRole.PENALTY:
                return _penalty_rule(spec)
            case PartRole.FLAT:
                return self.flat_rule


def background_bonus(blood_marks: int) -> int:
    return BONUS_TIERS[blood_marks]


def stack_penalties(penalties: Sequence[int]) -> int | None:
    """P3: the highest, raised one tier in all if there are several, to a d10 at most."""
    if len(penalties) < 2:
        return max(penalties, default=None)
    return BONUS_TIERS[min(BONUS_TIERS.index(max(penalties)) + 1, len(BONUS_TIERS) - 1)]


def build_pool(spec: RollSpec) -> tuple[PoolPart, ...]:
    """The parts in T7's order."""
    parts = [_d10s(spec)]
    if spec.skill:
        parts.append(
            PoolPart(
                PartRole.SKILL, spec.skill.name, "" if spec.by_foe else "Skill", spec.skill.die, 1
            )
        )
    elif spec.push:
        parts.append(PoolPart(PartRole.SKILL, "Push", "for 1 Stress", PUSH_DIE, 1))
    if spec.background:
        parts.append(_background(spec))
    if spec.wanted and spec.load is Load.HEAVY:
        parts.append(PoolPart(PartRole.LOAD, "Heavy Load", "", LOAD_DIE, 1))
    if Tag.COMBAT in spec.tags and spec.stress >= DEPRAVED_FROM:
        parts.append(
            PoolPart(
                PartRole.FLAT, "Depravity", "5 or more Stress", amount=DEPRAVITY, flat_rule="F5"
            )
        )
    parts += [
        PoolPart(PartRole.FLAT, each.name, amount=each.amount, flat_rule=_power_rule(each))
        for each in spec.powers
        if each.gift is PowerKind.BONUS
    ]
    parts += [
        PoolPart(
            PartRole.FLAT, item.source, item.condition, amount=item.amount, flat_rule=item.rule
        )
        for item in spec.banked + spec.late_help
        if item.boon is not BonusKind.ADVANTAGE
    ]
    if spec.ruling:
        parts.append(
            PoolPart(PartRole.FLAT, "The Dean’s ruling", amount=spec.ruling, flat_rule="Amendments")
        )
    if penalty := _penalty(spec):
        parts.append(penalty)
    return tuple(parts)


def _d10s(spec: RollSpec) -> PoolPart:
    extra = [
        *spec.advantages,
        *(each.name for each in spec.powers if each.gift is PowerKind.EXTRA_D10),
    ]
    if extra:
        count = len(extra) + 1
        return PoolPart(
            PartRole.D10,
            f"Best of {'two' if count == 2 else count} d10",
            ", ".join(extra),
            10,
            count,
        )
    return PoolPart(PartRole.D10, "d10", "", 10, 1)


def _background(spec: RollSpec) -> PoolPart:
    size = background_bonus(spec.blood_marks)
    if size == FLAT:
        return PoolPart(
            PartRole.BACKGROUND, spec.background, "Background, no Blood Marks", amount=1
        )
    return PoolPart(PartRole.BACKGROUND, spec.background, "Background", size, 1)


def _penalty(spec: RollSpec) -> PoolPart | None:
    # P4: each Flaw is a Penalty the size of the Background bonus.
    flaws = [background_bonus(spec.blood_marks)] * len(spec.flaws)
    light = [LOAD_DIE] if spec.wanted and spec.load is Load.LIGHT else []
    hard_to_hit = [each for each in spec.strike.targets if each.penalty] if spec.strike else []
    potent = [spec.casting.penalty] if spec.casting and spec.casting.penalty else []
    size = stack_penalties(
        [*spec.penalties, *light, *flaws, *potent, *(each.penalty for each in hard_to_hit)]
    )
    if size is None:
        return None
    causes = [f"d{max(spec.penalties)}"] if spec.penalties else []
    causes += ["another"] if len(spec.penalties) > 1 else []
    causes += ["a Light Load"] if light else []
    causes += [flaw.name for flaw in spec.flaws]
    causes += ["a potent Spell"] if potent else []
    causes += [f"hitting {each.name}" for each in hard_to_hit]
    note = (
        " and ".join(causes)
        if spec.flaws or light or hard_to_hit or potent or len(causes) > 1
        else ""
    )
    if size == FLAT:
        return PoolPart(PartRole.PENALTY, "Penalty", note, amount=-1)
    return PoolPart(PartRole.PENALTY, "Penalty", note, size, 1)


def _penalty_rule(spec: RollSpec) -> str:
    rules = ["P1" for _ in spec.penalties] + ["P4" for _ in spec.flaws]
    if spec.wanted and spec.load is Load.LIGHT:
        rules.append("E2")
    if spec.casting and spec.casting.penalty:
        rules.append("G3")
    if spec.strike:
        rules += ["F2" for each in spec.strike.targets if each.penalty]
    return "P3" if len(rules) > 1 else next(iter(rules), "P1")


def _power_rule(power: Power) -> str:
    if power.key in ABILITIES:
        return power.key
    # An item is a bare +1. A Pigmentation has a cost or a limit, or else applies by itself.
    return "E3" if power == Power(power.key, power.name, PowerKind.BONUS) else "B6"
