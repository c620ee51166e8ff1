"""What the roll tray shows: its options, and the dice, odds and cost of those that are ticked."""

from dataclasses import dataclass, replace

from rules.engine.ink.character import resting
from rules.engine.ink.character.status_effects import Condition
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.strikes import Weapon
from rules.engine.ink.magic.casting_steps import elements_as_cast
from rules.engine.ink.magic.spells import Elements
from rules.engine.ink.rolls import banked_bonuses, steps
from rules.engine.ink.rolls.consequence_diffs import Consequence
from rules.engine.ink.rolls.dice_pool import PoolPart, background_bonus, build_pool
from rules.engine.ink.rolls.roll import preview_costs, with_stress
from rules.engine.ink.rolls.spec import BankedBonus, BonusKind, Power, RolledSkill, RollSpec, Tag
from rules.engine.named import Named
from rules.engine.odds import Chances, chance_above, chances_of
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Card, Seat
from sheets.ink.fights.display import FoeView, foe_for
from sheets.ink.log.card_text import damage_formula
from sheets.ink.log.cards import AdvantageCard, AskCard, RollCard, SacrificeCard
from sheets.ink.log.past_stats import party_at, with_past_stats
from sheets.ink.log.queries import ask_of, open_requests_by, sacrifice_limits
from sheets.ink.party import Party
from sheets.ink.rolling import planning, targeting, tray_options
from sheets.ink.rolling.choices import NOBODY, RollChoices
from sheets.ink.rolling.help import help_targets
from sheets.ink.table import switches_at
from sheets.models import Foe, Scholar


@dataclass(frozen=True)
class RollTray:
    scholar: CharacterStats
    choices: RollChoices
    skills: list[RolledSkill]
    flaws: list[Named]
    background: str
    bonus: int
    # Allies whose Rest this Seat may spend itself, and those whom it must ask.
    own_allies: list[Named]
    other_allies: list[Named]
    spec: RollSpec
    banked: tuple[BankedBonus, ...] = ()
    problem: str = ""
    price: tuple[Consequence, ...] = ()
    asked: AskCard | None = None
    powers: tuple[Power, ...] = ()
    conditions: tuple[Condition, ...] = ()
    # The chance that a Recovery gives an Ink Stain (S5), by totalling more than the Stress.
    ink_risk: float | None = None
    asks: tuple[Named, ...] = ()
    awaited_allies: tuple[str, ...] = ()
    # G5: who has been asked to bear a sacrifice, and who has agreed to one of this size.
    awaited_bearers: tuple[str, ...] = ()
    agreed: tuple[str, ...] = ()
    help_targets: tuple[Named, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    foes: tuple[FoeView, ...] = ()

    @property
    def damage_text(self) -> str:
        return damage_formula(self.spec.strike) if self.spec.strike else ""

    @property
    def elements(self) -> Elements:
        return elements_as_cast(self.spec)

    @property
    def willing(self) -> list[Named]:
        """G5: the other Scholars on whom a Spell is cast, who might mark its sacrifice."""
        agreed = [ally for ally in self.other_allies if ally.key in self.agreed]
        return self._cast_on(self.own_allies + agreed)

    @property
    def to_ask(self) -> list[Named]:
        return self._cast_on([ally for ally in self.other_allies if ally.key not in self.agreed])

    def _cast_on(self, allies: list[Named]) -> list[Named]:
        subjects = self.spec.casting.subjects if self.spec.casting else ()
        return [ally for ally in allies if ally.key in {each.key for each in subjects}]

    @property
    def chance_to_hold(self) -> float:
        return chance_above(self.parts, self.spec.against)

    @property
    def aims_at_ally(self) -> bool:
        return any(ally.key in self.choices.targets for ally in self.own_allies + self.other_allies)

    @property
    def parts(self) -> tuple[PoolPart, ...]:
        return build_pool(self.spec)

    @property
    def chances(self) -> Chances:
        return Chances(0, 0, 1) if self.spec.token else chances_of(self.parts)

    @property
    def tags(self) -> dict[Tag, bool]:
        return {tag: tag in self.spec.tags for tag in Tag}

    @property
    def penalty(self) -> int:
        return max(self.choices.penalties, default=0)

    @property
    def has_named_background(self) -> bool:
        return self.background != tray_options.UNNAMED_BACKGROUND

    @property
    def has_advantage(self) -> bool:
        return any(item.kind is BonusKind.ADVANTAGE for item in self.banked)

    @property
    def cost(self) -> str:
        """What the Roll button says that it costs, such as "mark 1 Stress"."""
        words: list[str] = []
        for paid in self.price:
            if paid.uses_aegis:
                words.append("use Aegis")
            for shift in paid.track_changes:
                amount = abs(shift.after - shift.before)
                whose = "" if paid.scholar.key == self.scholar.key else f"of {paid.scholar.name}’s "
                if shift.track == "stress":
                    words.append(f"mark {amount} {whose}Stress")
                elif shift.track == "rest":
                    words.append(f"spend {amount} {whose}Rest")
                elif shift.track == "token":
                    words.append("spend the Token")
        return " and ".join(words)


def tray_for_roll(seat: Seat, party: Party, scholar: Scholar, choices: RollChoices) -> RollTray:
    switches, stats = switches_at(seat.table), party.all_stats[scholar.uid]
    choices = targeting.with_default_choices(party, scholar, choices)
    requests = open_requests_by(seat.table_id, scholar.uid)
    asked = [(offer.subject, offer.card.kind) for offer in requests]
    willing = sacrifice_limits(seat.table, scholar.uid) if choices.spell else {}
    agreed = tuple(uid for uid, stress in willing.items() if stress >= choices.sacrifice)
    if choices.victim in willing and choices.victim not in agreed:
        # The sacrifice has been raised past what they agreed to, so they must be asked again.
        choices = replace(choices, victim="")
    blank = planning.blank_spec(scholar, choices.special_roll)
    tray = replace(
        _base_tray(seat, party, scholar, choices, blank),
        banked=() if choices.secret else banked_bonuses.usable(stats, helping=bool(choices.helps)),
        awaited_allies=tuple(uid for uid, kind in asked if kind == AdvantageCard.kind),
        awaited_bearers=tuple(uid for uid, kind in asked if kind == SacrificeCard.kind),
        agreed=agreed,
        asks=_asks(scholar, choices),
        help_targets=help_targets(seat, party, scholar, choices.helps) if choices.helps else (),
    )
    try:
        plan = planning.plan_roll(seat, party, scholar, choices, switches)
        powers = tray_options.powers_on_offer(seat.table, scholar, plan.spec)
        ask = ask_of(plan.ask) if plan.ask else None
        conditions = tray_options.conditions_on_offer(scholar, plan.spec)
        tray = replace(tray, spec=plan.spec, powers=powers, conditions=conditions, asked=ask)
        price = preview_costs(party.all_stats, scholar.uid, plan.spec, switches)
        stress = steps.after_costs(stats, plan.spec, switches).stress
        tray = replace(tray, price=price, spec=replace(plan.spec, stress=stress))
        targeting.check_has_target(party, choices, plan.spec)
    except (Refusal, AlreadyDone) as refusal:
        return replace(tray, problem=str(refusal))
    if plan.spec.is_recovery:
        risk = chance_above(tray.parts, stress) if resting.risks_ink(stress, switches) else 0
        return replace(tray, ink_risk=risk)
    return tray


def tray_for_amending(seat: Seat, party: Party, card: Card, choices: RollChoices) -> RollTray:
    test, then = RollCard.of(card), party_at(seat.table, card, choices.targets)
    scholar = then.scholar(card.subject)
    claimable = tuple(item for item in party.all_stats[scholar.uid].bank if item.condition)
    tray = _base_tray(seat, party, scholar, choices, test.spec)
    tray = replace(tray, banked=test.spec.banked + claimable)
    try:
        spec = planning.amended_spec(seat, party, then, test, choices)
        powers = tray_options.powers_on_offer(seat.table, scholar, spec)
        conditions = tray_options.conditions_on_offer(scholar, spec)
        tray = replace(tray, spec=spec, powers=powers, conditions=conditions)
        roll = with_past_stats(seat.table, card, test.roll, [card.subject])
        return replace(tray, spec=with_stress(roll, spec))
    except Refusal as refusal:
        return replace(tray, problem=refusal.reason)


def with_matching_ask(scholar: Scholar, choices: RollChoices) -> RollChoices:
    """As the tray opens: tick the ask that the Skill fits, or what the ask calls for."""
    offered = tray_options.skills_on_offer(scholar, RollSpec())
    skills = {each.name.casefold(): each.key for each in offered}
    asks = {offer.card.uid: ask_of(offer) for offer in planning.open_asks(scholar)}
    # An ask that names a Skill is the better match, so try those first.
    for uid in sorted(asks, key=lambda uid: not asks[uid].skill):
        named = skills.get(asks[uid].skill.casefold(), "")
        fits = not (choices.ask or asks[uid].special_roll) and named in ("", choices.skill)
        if uid == choices.ask or fits:
            ask = asks[uid]
            skill = choices.skill or tray_options.asked_skill(scholar, ask.skill, ask.tags)
            own = {each.uid for each in scholar.flaws}
            flaws = choices.flaws or tuple(each.key for each in ask.flaws if each.key in own)
            return replace(choices, ask=uid, skill=skill, flaws=flaws, tags=ask.tags or None)
    return choices


def _base_tray(
    seat: Seat, party: Party, scholar: Scholar, choices: RollChoices, was: RollSpec
) -> RollTray:
    allies = [ally for ally in party if ally != scholar]
    return RollTray(
        scholar=party.all_stats[scholar.uid],
        choices=choices,
        skills=tray_options.skills_on_offer(scholar, was),
        flaws=tray_options.flaws_on_offer(scholar, was),
        background=tray_options.background_of(scholar, was),
        bonus=background_bonus(was.blood_marks),
        own_allies=[ally.named for ally in allies if ally.is_playable_by(seat)],
        other_allies=[ally.named for ally in allies if not ally.is_playable_by(seat)],
        spec=was,
        weapons=tuple(tray_options.weapons_on_offer(scholar, was)) if choices.attack else (),
        foes=_foes(seat, party, choices) if choices.attack or choices.spell else (),
    )


def _foes(seat: Seat, party: Party, choices: RollChoices) -> tuple[FoeView, ...]:
    """The Foes still in the fight, and any others that are already ticked as targets."""
    chosen = (party.find(uid) for uid in choices.targets if uid != NOBODY)
    fighting = [foe for foe in party.foes if not foe.stats.is_out]
    foes = dict.fromkeys((*fighting, *(each for each in chosen if isinstance(each, Foe))))
    return tuple(foe_for(foe, uncovered=seat.sees_sealed) for foe in foes)


def _asks(scholar: Scholar, choices: RollChoices) -> tuple[Named, ...]:
    if choices.has_own_purpose:
        return ()
    asks = {offer.card.uid: ask_of(offer).request for offer in planning.open_asks(scholar)}
    if choices.ask:
        # Keep an answered ask ticked, so that a late tap shows its result instead of rolling again.
        asks.setdefault(choices.ask, "Already answered")
    return tuple(Named(uid, terms) for uid, terms in asks.items())
