"""What the roll tray shows: its options, and the dice, odds and cost of those that are ticked."""

from dataclasses import dataclass, replace

from django.db.models import Q

from rules.engine import bank, resting, rolls, steps
from rules.engine.casting import elements_as_cast
from rules.engine.claims import Banked, Boon, Claim, ClaimedSkill, Power, Tag, Trial
from rules.engine.differences import Consequence
from rules.engine.named import Named
from rules.engine.odds import Chances, chance_above, chances_of
from rules.engine.pool import Part, background_bonus, pool
from rules.engine.refusal import Refusal
from rules.engine.spells import Elements
from rules.engine.strikes import Weapon
from rules.engine.tracks import Standing
from rules.log import newest_roll
from rules.models import Card, Seat
from rules.recording import AlreadyDone
from sheets import aiming, chips, planning
from sheets.cards import Advantage, Asked, Sacrifice, Tested
from sheets.choices import NOBODY, Choices
from sheets.fight import FoeSeen, foe_for
from sheets.lookups import asked_by, is_current, requests_by, willing_to_bear
from sheets.models import Foe, Scholar
from sheets.party import Party
from sheets.past import party_at, recalled
from sheets.telling import damage_of


@dataclass(frozen=True)
class Tray:
    scholar: Standing
    choices: Choices
    skills: list[ClaimedSkill]
    flaws: list[Named]
    background: str
    bonus: int
    banked: tuple[Banked, ...]
    # Allies whose Rest this Seat may spend itself, and those whom it must ask.
    own_allies: list[Named]
    other_allies: list[Named]
    claim: Claim
    problem: str = ""
    price: tuple[Consequence, ...] = ()
    asked: Asked | None = None
    powers: tuple[Power, ...] = ()
    # S5: the chance of a total above the Stress, where that would stain.
    ink_risk: float | None = None
    asks: tuple[Named, ...] = ()
    awaited_allies: tuple[str, ...] = ()
    # G5: who has been asked to bear a sacrifice, and who has agreed to one of this size.
    awaited_bearers: tuple[str, ...] = ()
    agreed: tuple[str, ...] = ()
    help_targets: tuple[Named, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    foes: tuple[FoeSeen, ...] = ()

    @property
    def damage_text(self) -> str:
        return damage_of(self.claim.strike) if self.claim.strike else ""

    @property
    def elements(self) -> Elements:
        return elements_as_cast(self.claim)

    @property
    def willing(self) -> list[Named]:
        """G5: the other Scholars on whom a Spell is cast, who might mark its sacrifice."""
        agreed = [ally for ally in self.other_allies if ally.key in self.agreed]
        return self._cast_on(self.own_allies + agreed)

    @property
    def to_ask(self) -> list[Named]:
        return self._cast_on([ally for ally in self.other_allies if ally.key not in self.agreed])

    def _cast_on(self, allies: list[Named]) -> list[Named]:
        subjects = self.claim.casting.subjects if self.claim.casting else ()
        return [ally for ally in allies if ally.key in {each.key for each in subjects}]

    @property
    def chance_to_hold(self) -> float:
        return chance_above(self.parts, self.claim.against)

    @property
    def aims_at_ally(self) -> bool:
        return any(ally.key in self.choices.targets for ally in self.own_allies + self.other_allies)

    @property
    def parts(self) -> tuple[Part, ...]:
        return pool(self.claim)

    @property
    def chances(self) -> Chances:
        return Chances(0, 0, 1) if self.claim.token else chances_of(self.parts)

    @property
    def tags(self) -> dict[Tag, bool]:
        return {tag: tag in self.claim.tags for tag in Tag}

    @property
    def penalty(self) -> int:
        return max(self.choices.penalties, default=0)

    @property
    def has_advantage(self) -> bool:
        return any(item.boon is Boon.ADVANTAGE for item in self.banked)

    @property
    def cost(self) -> str:
        """As in "Roll and mark 1 Stress"."""
        words: list[str] = []
        for paid in self.price:
            if paid.uses_aegis:
                words.append("use Aegis")
            for shift in paid.shifts:
                amount = abs(shift.after - shift.before)
                whose = "" if paid.scholar.key == self.scholar.key else f"of {paid.scholar.name}’s "
                words += {
                    "stress": [f"mark {amount} {whose}Stress"],
                    "rest": [f"spend {amount} {whose}Rest"],
                    "token": ["spend the Token"],
                }.get(shift.track, [])
        return " and ".join(words)


def tray_for_roll(seat: Seat, party: Party, scholar: Scholar, choices: Choices) -> Tray:
    switches, standing = seat.table.switches, party.standings[scholar.uid]
    choices = aiming.with_usual(party, scholar, choices)
    requests = requests_by(seat.table_id, scholar.uid)
    willing = willing_to_bear(seat.table, scholar.uid) if choices.spell else {}
    agreed = tuple(uid for uid, stress in willing.items() if stress >= choices.sacrifice)
    if choices.victim in willing and choices.victim not in agreed:
        # The sacrifice has been raised past what they agreed to, so they must be asked again.
        choices = replace(choices, victim="")
    tray = replace(
        _base_tray(seat, party, scholar, choices, planning.fresh_claim(scholar, choices.trial)),
        banked=() if choices.secret else bank.usable(standing, helping=bool(choices.helps)),
        awaited_allies=tuple(it.subject for it in requests if it.card.kind == Advantage.kind),
        awaited_bearers=tuple(it.subject for it in requests if it.card.kind == Sacrifice.kind),
        agreed=agreed,
        asks=_asks(scholar, choices),
        help_targets=help_targets(seat, party, scholar, choices.helps) if choices.helps else (),
    )
    try:
        plan = planning.plan(seat, party, scholar, choices, switches)
        tray = replace(tray, claim=plan.claim, asked=asked_by(plan.ask) if plan.ask else None)
        tray = _with_powers(seat, scholar, tray)
        price = rolls.price(party.standings, scholar.uid, plan.claim, switches)
        stress = steps.after_costs(standing, plan.claim, switches).stress
        tray = replace(tray, price=price, claim=replace(plan.claim, stress=stress))
        aiming.check_aimed(party, choices, plan.claim)
    except (Refusal, AlreadyDone) as refusal:
        return replace(tray, problem=str(refusal))
    if plan.claim.trial is Trial.RECOVERY:
        risk = chance_above(tray.parts, stress) if resting.risks_ink(stress, switches) else 0
        return replace(tray, ink_risk=risk)
    return tray


def tray_for_amending(seat: Seat, party: Party, card: Card, choices: Choices) -> Tray:
    test, then = Tested.of(card), party_at(seat.table, card, choices.targets)
    scholar = then.scholar(card.subject)
    claimable = tuple(item for item in party.standings[scholar.uid].bank if item.condition)
    tray = _base_tray(seat, party, scholar, choices, test.claim)
    tray = replace(tray, banked=test.claim.banked + claimable)
    try:
        claim = planning.amended(seat, party, then, test, choices)
        tray = _with_powers(seat, scholar, replace(tray, claim=claim))
        roll = recalled(seat.table, card, test.roll, [card.subject])
        return replace(tray, claim=rolls.with_stress(roll, claim))
    except Refusal as refusal:
        return replace(tray, problem=refusal.reason)


def prepared(scholar: Scholar, choices: Choices) -> Choices:
    """As the tray opens: tick the ask that the Skill fits, or the Skill that the ask names."""
    skills = {each.name.casefold(): each.key for each in chips.skills_on_offer(scholar, Claim())}
    asks = {offer.card.uid: asked_by(offer) for offer in planning.open_asks(scholar)}
    # An ask that names a Skill is the better match, so try those first.
    for uid in sorted(asks, key=lambda uid: not asks[uid].skill):
        named = skills.get(asks[uid].skill.casefold(), "")
        fits = not (choices.ask or asks[uid].trial) and named in ("", choices.skill)
        if uid == choices.ask or fits:
            return replace(
                choices, ask=uid, skill=choices.skill or named, tags=asks[uid].tags or None
            )
    return choices


def help_targets(seat: Seat, party: Party, helper: Scholar, chosen: str = "") -> tuple[Named, ...]:
    """The likeliest first: a roll that has just fallen short, then each ally's next test."""
    newest = newest_roll.first(seat.table_id)
    tests = Card.objects.filter(table=seat.table, kind=Tested.kind, sealed=False, removed=False)
    # The newest may be an Attack, and the roll that fell short its Defense.
    recent = Q(pk=newest.pk) | Q(parent=newest) if newest else Q()
    late = {}
    for card in tests.filter(recent | Q(uid=chosen)).order_by("-position"):
        if card.subject == helper.uid or not party.get(card.subject):
            continue
        test = Tested.of(card)
        roll = test.roll
        short = roll.could_be_better and not roll.claim.bonuses_of_kind(Boon.HELP)
        if card.uid == chosen or (short and not roll.claim.helps and is_current(seat.table, card)):
            late[card.uid] = Named(card.uid, f"{roll.scholar.name}’s {test.verdict}")
    ahead = (Named(ally.uid, f"{ally.name}’s next test") for ally in party if ally != helper)
    return (*late.values(), *ahead)


def _with_powers(seat: Seat, scholar: Scholar, tray: Tray) -> Tray:
    powers = chips.powers_on_offer(seat.table, scholar, tray.claim)
    return replace(tray, powers=tuple(powers))


def _base_tray(seat: Seat, party: Party, scholar: Scholar, choices: Choices, was: Claim) -> Tray:
    allies = [ally for ally in party if ally != scholar]
    return Tray(
        scholar=party.standings[scholar.uid],
        choices=choices,
        skills=chips.skills_on_offer(scholar, was),
        flaws=chips.flaws_on_offer(scholar, was),
        background=chips.background_of(scholar, was),
        bonus=background_bonus(was.blood_marks),
        banked=(),
        own_allies=[ally.named for ally in allies if ally.is_playable_by(seat)],
        other_allies=[ally.named for ally in allies if not ally.is_playable_by(seat)],
        claim=was,
        weapons=tuple(chips.weapons_on_offer(scholar, was)) if choices.attack else (),
        foes=_foes(seat, party, choices) if choices.attack or choices.spell else (),
    )


def _foes(seat: Seat, party: Party, choices: Choices) -> tuple[FoeSeen, ...]:
    """Those who are in the fight, and whichever are chosen already."""
    chosen = (party.find(uid) for uid in choices.targets if uid != NOBODY)
    standing = [foe for foe in party.foes if not foe.standing.is_out]
    foes = dict.fromkeys((*standing, *(each for each in chosen if isinstance(each, Foe))))
    return tuple(foe_for(seat, foe) for foe in foes)


def _asks(scholar: Scholar, choices: Choices) -> tuple[Named, ...]:
    if choices.has_own_purpose:
        return ()
    asks = {offer.card.uid: asked_by(offer).request for offer in planning.open_asks(scholar)}
    if choices.ask:
        # Keep an answered ask ticked, so that a late tap shows its result instead of rolling again.
        asks.setdefault(choices.ask, "Already answered")
    return tuple(Named(uid, terms) for uid, terms in asks.items())
