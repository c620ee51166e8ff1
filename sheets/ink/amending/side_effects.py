"""Keeps other rows (items, Flaws, Debts, use limits) in step with a test as it is amended."""

from dataclasses import replace
from itertools import takewhile

from rules.engine.ink.rolls.breakdown import Band
from rules.engine.ink.rolls.consequence_diffs import Consequence, without_expired
from rules.engine.ink.rolls.spec import RollAnswer, SpecialRoll, UseLimit
from rules.log.cards import card_to_show
from rules.log.recording import Recording
from rules.models import Card, Table
from sheets.ink.belongings.actions import remember_price
from sheets.ink.log.cards import DealCard, RollCard
from sheets.ink.party import Party
from sheets.ink.table import period_at, periods_at, switches_at
from sheets.models import Debt, Flaw, Foe, Item, Scholar, Talent

DEFECT_NOTE = "With a defect"


def record_harm_on_targets(
    action: Recording,
    party: Party,
    card: Card,
    was: RollCard | DealCard | None,
    now: RollCard | DealCard,
) -> None:
    already = {result.target.key for result in was.target_results if result.harm} if was else set()
    for result in now.target_results:
        target = party.find(result.target.key)
        if isinstance(target, Foe):
            # Blocks undoing the Foe's arrival while this card refers to it.
            action.depend_on(target, field="person")
        elif target and result.harm and target.uid not in already:
            action.set(target, harmed_by=card.uid, harmed_at=action.revision)


def unexpired_consequences(
    table: Table, card: Card, was: RollCard, now: RollCard
) -> tuple[list[Consequence], list[Consequence]]:
    """The test's old and new consequences, without what would have expired by now."""
    tally = _period(was, UseLimit.SCENE) in periods_at(table, card.subject)
    slots = was.roll.is_hormetic != now.roll.is_hormetic and _is_only_source_of_slots(table, card)
    return (
        without_expired(was.roll.consequences, tally=tally, slots=slots),
        without_expired(now.roll.consequences, tally=tally, slots=slots),
    )


def sync_gained_item_or_flaw(
    action: Recording, scholar: Scholar, was: RollCard, now: RollCard, flaw: str
) -> RollCard:
    """Add the bought item or the named Flaw to the sheet, or remove it after an amendment."""
    spec, model = now.roll.spec, Item if now.roll.spec.wanted else Flaw
    if not (was.roll.has_gained or now.roll.has_gained):
        return now
    gain = model.objects.filter(table=action.table, uid=was.gain, removed=False).first()
    if not now.roll.has_gained:
        if gain:
            action.set(gain, removed=True)
        return replace(now, gain="", gain_note="")
    if not was.roll.has_gained:
        gain = action.create(model(scholar=scholar, name=spec.wanted.name if spec.wanted else flaw))
        now = replace(now, gain=gain.uid)
    if spec.wanted and gain:
        perfect = now.roll.breakdown.band is Band.TRIUMPH and spec.answer is RollAnswer.TAKE
        action.set(gain, perfect_in=_period(now, UseLimit.SCENE) if perfect else "")
        if gain.note in ("", was.gain_note):
            now = replace(now, gain_note="" if perfect else DEFECT_NOTE)
            action.set(gain, note=now.gain_note)
        if was.roll.spec.wanted and gain.name == was.roll.spec.wanted.name:
            action.set(gain, name=spec.wanted.name)
        if not was.roll.has_gained or was.roll.spec.wanted != spec.wanted:
            remember_price(action, spec.wanted)
    return now


def sync_related_rows(action: Recording, card: Card, was: RollCard | None, now: RollCard) -> None:
    spec, band = now.roll.spec, now.roll.breakdown.band
    _sync_use_limits(action, was, now)
    is_new_band = was is None or was.roll.breakdown.band is not band
    if spec.special_roll is SpecialRoll.RESIST_DEBT and is_new_band:
        for debt in Debt.objects.filter(table=action.table, uid=now.debt, removed=False):
            action.set(debt, call=Debt.Call.DUE.value if band is Band.FAILURE else "")
    if (main := card_to_show(card)) is not card:
        if spec.is_revel:
            action.set(main, state=replace(RollCard.of(main), revel=now.roll).dump())
        action.touch(main, spotlit=action.revision)
        action.touch(card, spotlit=None)


def _is_only_source_of_slots(table: Table, card: Card) -> bool:
    """Whether no other Recovery since the hormetic slots last expired has earned them (S6)."""

    def is_recent(each: Card) -> bool:
        if switches_at(table).hormetic_lasts == "day":
            return period_at(table, UseLimit.DAY, each.subject) in RollCard.of(each).periods
        return each.position > table.closed_at

    tests = Card.objects.filter(table=table, subject=card.subject, kind=RollCard.kind)
    others = tests.filter(removed=False, state__roll__claim__trial=SpecialRoll.RECOVERY)
    recent = takewhile(is_recent, others.exclude(pk=card.pk).order_by("-position"))
    return is_recent(card) and not any(RollCard.of(each).roll.is_hormetic for each in recent)


def _sync_use_limits(action: Recording, was: RollCard | None, now: RollCard) -> None:
    before, after = _limits_used(was), _limits_used(now)
    if changed := before.keys() ^ after.keys():
        for talent in Talent.objects.filter(table=action.table, uid__in=changed):
            period = _period(now, (before | after)[talent.uid])
            # If `used` names a later scene, day or session, another test set it, so leave it.
            if talent.uid in after and period in periods_at(action.table, now.roll.scholar.key):
                action.set(talent, used=period)
            elif talent.uid in before and talent.used == period:
                action.set(talent, used="")


def _limits_used(test: RollCard | None) -> dict[str, UseLimit]:
    if not test or test.spec.void:
        return {}
    return {power.key: power.limit for power in test.spec.powers if power.limit}


def _period(test: RollCard, limit: UseLimit) -> str:
    return next(period for period in test.periods if period.startswith(limit))
