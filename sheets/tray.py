"""The tray: the chips that can apply, and the dice, odds and price of those that are on."""

from dataclasses import dataclass, replace

from rules.engine import bank, rolls
from rules.engine.claims import Banked, Boon, Claim, ClaimedSkill, Named, Tag
from rules.engine.consequences import Consequence
from rules.engine.odds import Chances, chances_of
from rules.engine.pool import Part, background_bonus, pool
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing
from rules.engine.working import Band
from rules.log import newest_roll
from rules.models import Card, Seat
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
    asks: tuple[Named, ...] = ()
    awaited_allies: tuple[str, ...] = ()
    help_targets: tuple[Named, ...] = ()

    @property
    def parts(self) -> tuple[Part, ...]:
        return pool(self.claim)

    @property
    def chances(self) -> Chances:
        return chances_of(self.parts)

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
                words += {
                    "stress": [f"mark {amount} Stress"],
                    "rest": [f"spend {amount} of {paid.scholar.name}’s Rest"],
                }[shift.track]
        return " and ".join(words)


def tray_for_roll(seat: Seat, party: Party, scholar: Scholar, choices: Choices) -> Tray:
    switches, standing = seat.table.switches, party.standings[scholar.uid]
    tray = replace(
        _chips(seat, party, scholar, choices, Claim(blood_marks=scholar.blood_marks)),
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
        return replace(tray, price=rolls.price(party.standings, scholar.uid, plan.claim, switches))
    except Refusal as refusal:
        return replace(tray, problem=refusal.reason)


def tray_for_amending(seat: Seat, party: Party, test: Tested, choices: Choices) -> Tray:
    was = test.roll.claim
    scholar = party.scholar(test.roll.scholar.key)
    claimable = tuple(item for item in party.standings[scholar.uid].bank if item.condition)
    tray = replace(_chips(seat, party, scholar, choices, was), banked=was.banked + claimable)
    try:
        return replace(tray, claim=choosing.amended(seat, party, test, choices))
    except Refusal as refusal:
        return replace(tray, problem=refusal.reason)


def prepared(scholar: Scholar, choices: Choices) -> Choices:
    """As the tray opens: tick the ask that the Skill fits, or the Skill that the ask names."""
    skills = {each.name.casefold(): each.key for each in choosing.skills_on_offer(scholar, Claim())}
    asks = {offer.card.uid: Asked.of(offer.card) for offer in choosing.open_asks(scholar)}
    # One that names its Skill is a surer match than one that leaves it open.
    for uid in sorted(asks, key=lambda uid: not asks[uid].skill):
        named = skills.get(asks[uid].skill.casefold(), "")
        if uid == choices.ask or (not choices.ask and named in ("", choices.skill)):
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
        if card.uid == chosen or (short and not roll.claim.helps and is_current(card)):
            late[card.uid] = Named(card.uid, f"{roll.scholar.name}’s {test.verdict}")
    ahead = (Named(ally.uid, f"{ally.name}’s next test") for ally in party if ally != helper)
    return (*late.values(), *ahead)


def _chips(seat: Seat, party: Party, scholar: Scholar, choices: Choices, was: Claim) -> Tray:
    allies = [ally for ally in party if ally != scholar]
    return Tray(
        scholar=party.standings[scholar.uid],
        choices=choices,
        skills=choosing.skills_on_offer(scholar, was),
        flaws=choosing.flaws_on_offer(scholar, was),
        background=choosing.background_of(scholar, was),
        bonus=background_bonus(was.blood_marks),
        banked=(),
        own_allies=[ally.named for ally in allies if ally.answers_to(seat)],
        other_allies=[ally.named for ally in allies if not ally.answers_to(seat)],
        claim=was,
    )


def _asks(scholar: Scholar, choices: Choices) -> tuple[Named, ...]:
    if choices.helps:
        return ()
    asks = {offer.card.uid: Asked.of(offer.card).terms for offer in choosing.open_asks(scholar)}
    if choices.ask:
        # It stays ticked, so that a late Roll is shown the answer and does not roll again.
        asks.setdefault(choices.ask, "Already answered")
    return tuple(Named(uid, terms or "Any test that fits") for uid, terms in asks.items())
