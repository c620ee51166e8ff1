"""The tray: the chips that can apply, and the dice, odds and price of those that are on."""

from dataclasses import dataclass, replace

from rules.engine import bank, resting, rolls
from rules.engine.claims import Banked, Boon, Claim, ClaimedSkill, Named, Power, Tag, Trial
from rules.engine.consequences import Consequence
from rules.engine.odds import Chances, chance_above, chances_of
from rules.engine.pool import Part, background_bonus, pool
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing
from rules.engine.working import Band
from rules.log import newest_roll
from rules.models import Card, Seat
from rules.recording import AlreadyDone
from sheets import chips
from sheets import choices as choosing
from sheets.cards import Asked, Tested, advantage_asked_by, is_current
from sheets.choices import Choices
from sheets.models import Scholar
from sheets.party import Party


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
    help_targets: tuple[Named, ...] = ()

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
            words += ["use Aegis"] if paid.uses_aegis else []
            for shift in paid.shifts:
                amount = abs(shift.after - shift.before)
                whose = "" if paid.scholar.key == self.scholar.key else f"of {paid.scholar.name}’s "
                words += {
                    "stress": [f"mark {amount} Stress"],
                    "rest": [f"spend {amount} {whose}Rest"],
                    "token": ["spend the Token"],
                }.get(shift.track, [])
        return " and ".join(words)


def tray_for_roll(seat: Seat, party: Party, scholar: Scholar, choices: Choices) -> Tray:
    switches, standing = seat.table.switches, party.standings[scholar.uid]
    tray = replace(
        _chips(seat, party, scholar, choices, choosing.fresh_claim(scholar, choices.trial)),
        banked=() if choices.secret else bank.usable(standing, helping=bool(choices.helps)),
        awaited_allies=tuple(
            offer.subject for offer in advantage_asked_by(seat.table, scholar.uid)
        ),
        asks=_asks(scholar, choices),
        help_targets=help_targets(seat, party, scholar, choices.helps) if choices.helps else (),
    )
    try:
        plan = choosing.plan(seat, party, scholar, choices, switches)
        tray = replace(tray, claim=plan.claim, asked=Asked.of(plan.ask.card) if plan.ask else None)
        tray = _with_powers(seat, scholar, tray)
        tray = replace(tray, price=rolls.price(party.standings, scholar.uid, plan.claim, switches))
    except (Refusal, AlreadyDone) as refusal:
        return replace(tray, problem=str(refusal))
    if plan.claim.trial is Trial.RECOVERY:
        marked = [
            shift.after for paid in tray.price for shift in paid.shifts if shift.track == "stress"
        ]
        stress = max(marked, default=standing.stress)
        risk = chance_above(tray.parts, stress) if resting.risks_ink(stress, switches) else 0
        return replace(tray, ink_risk=risk)
    return tray


def tray_for_amending(seat: Seat, party: Party, test: Tested, choices: Choices) -> Tray:
    was = test.roll.claim
    scholar = party.scholar(test.roll.scholar.key)
    claimable = tuple(item for item in party.standings[scholar.uid].bank if item.condition)
    tray = replace(_chips(seat, party, scholar, choices, was), banked=was.banked + claimable)
    try:
        return _with_powers(
            seat, scholar, replace(tray, claim=choosing.amended(seat, party, test, choices))
        )
    except Refusal as refusal:
        return replace(tray, problem=refusal.reason)


def prepared(scholar: Scholar, choices: Choices) -> Choices:
    """As the tray opens: tick the ask that the Skill fits, or the Skill that the ask names."""
    skills = {each.name.casefold(): each.key for each in chips.skills_on_offer(scholar, Claim())}
    asks = {offer.card.uid: Asked.of(offer.card) for offer in choosing.open_asks(scholar)}
    # One that names its Skill is a surer match than one that leaves it open.
    for uid in sorted(asks, key=lambda uid: not asks[uid].skill):
        named = skills.get(asks[uid].skill.casefold(), "")
        unbidden = not (choices.ask or asks[uid].trial) and named in ("", choices.skill)
        if uid == choices.ask or unbidden:
            return replace(
                choices, ask=uid, skill=choices.skill or named, tags=asks[uid].tags or None
            )
    return choices


def help_targets(seat: Seat, party: Party, helper: Scholar, chosen: str = "") -> tuple[Named, ...]:
    """The likeliest first: a roll that has just fallen short, then each ally's next test."""
    cards = [newest_roll(seat.table), Card.objects.filter(table=seat.table, uid=chosen).first()]
    late = {}
    for card in cards:
        if not card or card.kind != Tested.kind or card.sealed or card.subject == helper.uid:
            continue
        test = Tested.of(card)
        roll = test.roll
        short = roll.working.band is not Band.TRIUMPH and not roll.claim.boons(Boon.HELP)
        if card.uid == chosen or (short and not roll.claim.helps and is_current(seat.table, card)):
            late[card.uid] = Named(card.uid, f"{roll.scholar.name}’s {test.verdict}")
    ahead = (Named(ally.uid, f"{ally.name}’s next test") for ally in party if ally != helper)
    return (*late.values(), *ahead)


def _with_powers(seat: Seat, scholar: Scholar, tray: Tray) -> Tray:
    powers = chips.powers_on_offer(seat.table, scholar, tray.claim, tray.claim.tags)
    return replace(tray, powers=tuple(powers))


def _chips(seat: Seat, party: Party, scholar: Scholar, choices: Choices, was: Claim) -> Tray:
    allies = [ally for ally in party if ally != scholar]
    return Tray(
        scholar=party.standings[scholar.uid],
        choices=choices,
        skills=chips.skills_on_offer(scholar, was),
        flaws=chips.flaws_on_offer(scholar, was),
        background=chips.background_of(scholar, was),
        bonus=background_bonus(was.blood_marks),
        banked=(),
        own_allies=[ally.named for ally in allies if ally.answers_to(seat)],
        other_allies=[ally.named for ally in allies if not ally.answers_to(seat)],
        claim=was,
    )


def _asks(scholar: Scholar, choices: Choices) -> tuple[Named, ...]:
    if choices.helps or choices.trial or choices.revels:
        return ()
    asks = {offer.card.uid: Asked.of(offer.card).request for offer in choosing.open_asks(scholar)}
    if choices.ask:
        # It stays ticked, so that a late Roll is shown the answer and does not roll again.
        asks.setdefault(choices.ask, "Already answered")
    return tuple(Named(uid, terms) for uid, terms in asks.items())
