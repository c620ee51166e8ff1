"""Turns a RollSpec into the dice to roll and the flat modifiers."""

from collections.abc import Iterator, Sequence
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
                extra = (_power_rule(each) for each in spec.powers_of_kind(PowerKind.EXTRA_D10))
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
        note = "" if spec.by_foe else "Skill"
        parts.append(PoolPart(PartRole.SKILL, spec.skill.name, note, spec.skill.die, 1))
    elif spec.push:
        parts.append(PoolPart(PartRole.SKILL, "Push", "for 1 Stress", PUSH_DIE, 1))
    if spec.background:
        parts.append(_background(spec))
    if spec.wanted and spec.load is Load.HEAVY:
        parts.append(PoolPart(PartRole.LOAD, f"{spec.load.label} Load", "", LOAD_DIE, 1))
    if Tag.COMBAT in spec.tags and spec.stress >= DEPRAVED_FROM:
        parts.append(_flat("Depravity", DEPRAVITY, "F5", "5 or more Stress"))
    for power in spec.powers_of_kind(PowerKind.BONUS):
        parts.append(_flat(power.name, power.amount, _power_rule(power)))
    parts += [_flat(each.name, each.bonus, "Conditions") for each in spec.conditions if each.bonus]
    for item in spec.banked + spec.late_help:
        if item.kind is not BonusKind.ADVANTAGE:
            parts.append(_flat(item.source, item.amount, item.rule, item.condition))
    if spec.ruling:
        parts.append(_flat("The Dean’s ruling", spec.ruling, "Amendments"))
    if penalty := _penalty(spec):
        parts.append(penalty)
    return tuple(parts)


def _flat(source: str, amount: int, rule: str, note: str = "") -> PoolPart:
    return PoolPart(PartRole.FLAT, source, note, amount=amount, flat_rule=rule)


def _d10s(spec: RollSpec) -> PoolPart:
    extra = [*spec.advantages, *(each.name for each in spec.powers_of_kind(PowerKind.EXTRA_D10))]
    count = len(extra) + 1
    label = f"Best of {'two' if count == 2 else count} d10" if extra else "d10"
    return PoolPart(PartRole.D10, label, ", ".join(extra), 10, count)


def _background(spec: RollSpec) -> PoolPart:
    name, size = spec.background, background_bonus(spec.blood_marks)
    if size == FLAT:
        return PoolPart(PartRole.BACKGROUND, name, "Background, no Blood Marks", amount=1)
    return PoolPart(PartRole.BACKGROUND, name, "Background", size, 1)


def _penalty(spec: RollSpec) -> PoolPart | None:
    implied = list(_implied_penalties(spec))
    size = stack_penalties([*spec.penalties, *(sides for sides, _, _ in implied)])
    if size is None:
        return None
    causes = [f"d{max(spec.penalties)}"] if spec.penalties else []
    if len(spec.penalties) > 1:
        causes.append("another")
    causes += [cause for _, _, cause in implied]
    note = " and ".join(causes) if implied or len(causes) > 1 else ""
    if size == FLAT:
        return PoolPart(PartRole.PENALTY, "Penalty", note, amount=-1)
    return PoolPart(PartRole.PENALTY, "Penalty", note, size, 1)


def _implied_penalties(spec: RollSpec) -> Iterator[tuple[int, str, str]]:
    """The size, rule and cause of each Penalty beyond those in `spec.penalties`."""
    if spec.wanted and spec.load is Load.LIGHT:
        yield LOAD_DIE, "E2", f"a {spec.load.label} Load"
    for flaw in spec.flaws:
        yield background_bonus(spec.blood_marks), "P4", flaw.name
    for condition in spec.conditions:
        if condition.penalty:
            yield condition.penalty, "Conditions", condition.name
    if spec.casting and spec.casting.penalty:
        yield spec.casting.penalty, "G3", "a potent Spell"
    for target in spec.strike.targets if spec.strike else ():
        if target.penalty:
            yield target.penalty, "F2", f"hitting {target.name}"


def _penalty_rule(spec: RollSpec) -> str:
    rules = ["P1" for _ in spec.penalties] + [rule for _, rule, _ in _implied_penalties(spec)]
    return "P3" if len(rules) > 1 else next(iter(rules), "P1")


def _power_rule(power: Power) -> str:
    if power.key in ABILITIES:
        return power.key
    # An item is a bare +1. A Pigmentation has a cost or a limit, or else applies by itself.
    return "E3" if power == Power(power.key, power.name, PowerKind.BONUS) else "B6"
