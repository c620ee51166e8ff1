"""CharacterStats, its numeric tracks (Stress, Rest and so on), and the rules for moving them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.engine.ink.character.status_effects import Expiry, StatusEffect
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import BankedBonus, BonusKind
from rules.engine.named import Named
from rules.engine.refusal import Refusal

STRESS_SLOTS = 10
REST_SLOTS = 10
SERENDIPITY = 4
CURSE_STRESS = 5
STAIN_SLOTS = 5
BLOOD_MARKS = 4
COMPETENCE = 2
STARTING_XP = 3
STARTING_ROACHES = 100
DEPRAVED_FROM = 5


@dataclass(frozen=True)
class Track:
    label: str
    most: int
    least: int = 0
    # The Dean may set any of them.
    player_may_set: bool = True
    # False for internal counters, which nobody sees or sets.
    shown: bool = True


TRACKS = {
    "stress": Track("Stress", 20),
    "max_stress": Track("Stress slots", 20, least=1, player_may_set=False),
    "rest": Track("Rest", REST_SLOTS),
    "serendipity": Track("Serendipity", SERENDIPITY, player_may_set=False),
    "blood_marks": Track("Blood Marks", BLOOD_MARKS),
    "blood_stain": Track("Blood Stain", STAIN_SLOTS),
    "ink_stain": Track("Ink Stain", STAIN_SLOTS),
    "upgrades": Track("Upgrades", 99, player_may_set=False),
    "competence": Track("Competence", 99, player_may_set=False),
    "spell_slots": Track("Spell Slots", 99, player_may_set=False),
    "xp": Track("XP", 9999, player_may_set=False),
    "roaches": Track("Iron Roaches", 1_000_000),
    "token": Track("Token", 1, player_may_set=False),
    "token_gifted": Track("A gifted Token", 1, player_may_set=False, shown=False),
    "hormetic": Track("Hormetic slots", 2, player_may_set=False, shown=False),
}
SHOWN_TRACKS = {name: track for name, track in TRACKS.items() if track.shown}


@dataclass(frozen=True)
class StressTally(Named):
    """B7: the Stress that one source has dealt in this scene."""

    amount: int = 0
    shaken: bool = False


@dataclass(frozen=True)
class CharacterStats:
    """A snapshot of a Scholar or a Foe."""

    key: str
    name: str
    stress: int = 0
    max_stress: int = STRESS_SLOTS
    rest: int = REST_SLOTS
    serendipity: int = SERENDIPITY
    blood_marks: int = 0
    blood_stain: int = 0
    ink_stain: int = 0
    upgrades: int = 0
    competence: int = COMPETENCE
    spell_slots: int = 0
    xp: int = STARTING_XP
    roaches: int = STARTING_ROACHES
    token: int = 1
    token_gifted: int = 0
    hormetic: int = 0
    bank: tuple[BankedBonus, ...] = ()
    statuses: tuple[StatusEffect, ...] = ()
    tally: tuple[StressTally, ...] = ()
    # Names of the abilities that are switched on.
    abilities: tuple[str, ...] = ()
    # Only a Foe has figures, and `redacted` hides them from the players.
    figures: Figures | None = None
    redacted: bool = False

    @property
    def named(self) -> Named:
        return Named(self.key, self.name)

    @property
    def free_slots(self) -> int:
        return max(self.max_stress - self.stress, 0)

    @property
    def maxed(self) -> bool:
        return not self.free_slots

    @property
    def cursed(self) -> bool:
        return not self.serendipity

    @property
    def depraved(self) -> bool:
        return self.stress >= DEPRAVED_FROM

    @property
    def own_armor(self) -> int:
        return self.figures.full_armor if self.figures else self.competence

    @property
    def armor(self) -> int:
        return self.own_armor + sum(status.armor for status in self.statuses)

    @property
    def is_out(self) -> bool:
        return any(status.out for status in self.statuses)

    @property
    def condition(self) -> str:
        """What anyone can see of a Foe."""
        if self.maxed:
            return "Maxed"
        if self.stress * 2 >= self.max_stress:
            return "Badly hurt"
        return "Hurt" if self.stress else "Unhurt"

    def has_status_from(self, ability: str) -> bool:
        """Someone else's use of the same ability does not count."""
        return any(
            each.ability == ability and each.cause in ("", self.key) for each in self.statuses
        )

    def with_status(self, status: StatusEffect) -> "CharacterStats":
        return replace(self, statuses=(*self.without_status(status.key).statuses, status))

    def without_status(self, key: str) -> "CharacterStats":
        return self.without_statuses(lambda status: status.key == key)

    def without_statuses(self, ends: Callable[[StatusEffect], bool]) -> "CharacterStats":
        return replace(self, statuses=tuple(status for status in self.statuses if not ends(status)))

    def expire_statuses(self, ending: Expiry, cause: str = "") -> "CharacterStats":
        """Remove the statuses that expire now: with a `cause`, only those that character caused."""
        return self.without_statuses(lambda each: ending in each.ends and cause in ("", each.cause))

    @property
    def aegis(self) -> int:
        return sum(item.amount for item in self.bank if item.kind is BonusKind.AEGIS)

    def without_aegis(self) -> "CharacterStats":
        kept = tuple(item for item in self.bank if item.kind is not BonusKind.AEGIS)
        return replace(self, bank=kept)

    @property
    def blood_is_full(self) -> bool:
        """B5: with every Mark filled the counter holds, and the Dean is told."""
        return self.blood_marks == BLOOD_MARKS and self.blood_stain == STAIN_SLOTS

    def value(self, track: str) -> int:
        number: int = getattr(self, track)
        return number

    def most(self, track: str) -> int:
        return self.max_stress if track == "stress" else TRACKS[track].most

    def with_track(self, track: str, value: int) -> "CharacterStats":
        return replace(self, **{track: value})  # type: ignore[arg-type]


@dataclass(frozen=True)
class TrackChange:
    track: str
    before: int
    after: int

    def __str__(self) -> str:
        return f"{TRACKS[self.track].label} {self.before} → {self.after}"


def track_changes(before: CharacterStats, after: CharacterStats) -> tuple[TrackChange, ...]:
    changes = (TrackChange(track, before.value(track), after.value(track)) for track in TRACKS)
    return tuple(change for change in changes if change.before != change.after)


def describe_changes(moved: tuple[TrackChange, ...]) -> list[str]:
    return [str(change) for change in moved if TRACKS[change.track].shown]


def spend_rest(scholar: CharacterStats, cost: int) -> CharacterStats:
    if scholar.rest < cost:
        raise Refusal(f"That takes {cost} Rest, and {scholar.name} has {scholar.rest}.")
    return replace(scholar, rest=scholar.rest - cost)


def held_by_curse(scholar: CharacterStats, switches: Switches) -> int:
    return CURSE_STRESS if scholar.cursed and switches.curse == "permanent" else 0


def least_stress(scholar: CharacterStats, switches: Switches) -> int:
    """H4 and Cursed Strike: how low clearing can take Stress."""
    locked = sum(status.locked_stress for status in scholar.statuses)
    return min(scholar.stress, held_by_curse(scholar, switches) + locked)


def clearable_stress(scholar: CharacterStats, switches: Switches) -> int:
    return scholar.stress - least_stress(scholar, switches)


def clear_stress(scholar: CharacterStats, amount: int, switches: Switches) -> CharacterStats:
    return replace(scholar, stress=max(scholar.stress - amount, least_stress(scholar, switches)))


def spend_serendipity(scholar: CharacterStats) -> CharacterStats:
    """H3 and H4: the last one marks 5 Stress, up to the maximum, and nothing reduces it."""
    if scholar.cursed:
        raise Refusal(f"{scholar.name} has no Serendipity left.")
    scholar = replace(scholar, serendipity=scholar.serendipity - 1)
    if scholar.cursed:
        return replace(scholar, stress=scholar.stress + min(CURSE_STRESS, scholar.free_slots))
    return scholar


def set_by_dean(scholar: CharacterStats, track: str, value: int) -> CharacterStats:
    """Any value that the track can hold. Stress is cut to a lowered maximum."""
    least, most = TRACKS[track].least, scholar.most(track)
    if not least <= value <= most:
        raise Refusal(f"{TRACKS[track].label} runs from {least} to {most}.", "value")
    scholar = scholar.with_track(track, value)
    return replace(scholar, stress=min(scholar.stress, scholar.max_stress))


def set_by_player(
    scholar: CharacterStats, track: str, value: int, switches: Switches
) -> CharacterStats:
    if not TRACKS[track].player_may_set:
        raise Refusal(f"Only the Dean can set {TRACKS[track].label} by hand.", "value")
    moved = set_by_dean(scholar, track, value)
    if moved.stress < min(scholar.stress, held_by_curse(scholar, switches)):
        reason = f"{scholar.name} is Cursed: Stress never falls below {CURSE_STRESS}."
        raise Refusal(reason, "value")
    if moved.stress < least_stress(scholar, switches):
        raise Refusal(f"That Stress is cursed, and {scholar.name} cannot clear it yet.", "value")
    return moved
