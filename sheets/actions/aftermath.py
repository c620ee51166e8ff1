"""Keeps other rows (items, Flaws, Debts, use limits) in step with a test as it is amended."""

from dataclasses import replace
from itertools import takewhile

from rules.engine.claims import Answer, Limit, Trial
from rules.engine.differences import Consequence, lasting
from rules.engine.working import Band
from rules.models import Card, Table
from rules.recording import Recording
from sheets.actions.belongings import remember_price
from sheets.cards import Dealt, Tested
from sheets.models import Debt, Flaw, Foe, Item, Scholar, Talent
from sheets.party import Party

DEFECT_NOTE = "With a defect"


def shown_with(card: Card) -> Card:
    """A Blood History test or a Defense is shown on its parent card."""
    joins = card.kind == Tested.kind and Tested.of(card).claim.trial in (Trial.REVEL, Trial.DEFENSE)
    return card.parent if joins and card.parent else card


def note_harm(
    entry: Recording, party: Party, card: Card, was: Tested | Dealt | None, now: Tested | Dealt
) -> None:
    already = {result.target.key for result in was.target_results if result.harm} if was else set()
    for result in now.target_results:
        target = party.find(result.target.key)
        if isinstance(target, Foe):
            # Blocks undoing the Foe's arrival while this card refers to it.
            entry.depend_on(target, field="person")
        elif target and result.harm and target.uid not in already:
            entry.set(target, harmed_by=card.uid, harmed_at=entry.revision)


def still_lasting(
    table: Table, card: Card, was: Tested, now: Tested
) -> tuple[list[Consequence], list[Consequence]]:
    """The test's old and new consequences, without what would have expired by now."""
    tally = _period(was, Limit.SCENE) in table.periods
    slots = was.roll.is_hormetic != now.roll.is_hormetic and _is_only_source_of_slots(table, card)
    return (
        lasting(was.roll.consequences, tally=tally, slots=slots),
        lasting(now.roll.consequences, tally=tally, slots=slots),
    )


def _is_only_source_of_slots(table: Table, card: Card) -> bool:
    """Whether no other Recovery since the hormetic slots last expired has earned them (S6)."""

    def is_recent(each: Card) -> bool:
        if table.switches.hormetic_lasts == "day":
            return table.period(Limit.DAY) in Tested.of(each).periods
        return each.position > table.closed_at

    tests = Card.objects.filter(table=table, subject=card.subject, kind=Tested.kind, removed=False)
    others = tests.filter(state__roll__claim__trial=Trial.RECOVERY).exclude(pk=card.pk)
    recent = takewhile(is_recent, others.order_by("-position"))
    return is_recent(card) and not any(Tested.of(each).roll.is_hormetic for each in recent)


def keep_gains(entry: Recording, scholar: Scholar, was: Tested, now: Tested, flaw: str) -> Tested:
    """Add the bought item or the named Flaw to the sheet, or remove it after an amendment."""
    claim, model = now.roll.claim, Item if now.roll.claim.wanted else Flaw
    if not (was.roll.has_gained or now.roll.has_gained):
        return now
    gain = model.objects.filter(table=entry.table, uid=was.gain, removed=False).first()
    if not now.roll.has_gained:
        if gain:
            entry.set(gain, removed=True)
        return replace(now, gain="", gain_note="")
    if not was.roll.has_gained:
        gain = entry.create(
            model(scholar=scholar, name=claim.wanted.name if claim.wanted else flaw)
        )
        now = replace(now, gain=gain.uid)
    if claim.wanted and gain:
        perfect = now.roll.working.band is Band.TRIUMPH and claim.answer is Answer.TAKE
        entry.set(gain, perfect_in=_period(now, Limit.SCENE) if perfect else "")
        if gain.note in ("", was.gain_note):
            now = replace(now, gain_note="" if perfect else DEFECT_NOTE)
            entry.set(gain, note=now.gain_note)
        if was.roll.claim.wanted and gain.name == was.roll.claim.wanted.name:
            entry.set(gain, name=claim.wanted.name)
        if not was.roll.has_gained or was.roll.claim.wanted != claim.wanted:
            remember_price(entry, claim.wanted)
    return now


def follow_up(entry: Recording, card: Card, was: Tested | None, now: Tested) -> None:
    claim, band = now.roll.claim, now.roll.working.band
    _sync_use_limits(entry, was, now)
    if claim.trial is Trial.RESIST_DEBT and not (was and was.roll.working.band is band):
        for debt in Debt.objects.filter(table=entry.table, uid=now.debt, removed=False):
            entry.set(debt, call=Debt.Call.DUE.value if band is Band.FAILURE else "")
    if (main := shown_with(card)) is not card:
        if claim.trial is Trial.REVEL:
            entry.set(main, state=replace(Tested.of(main), revel=now.roll).dump())
        entry.touch(main, spotlit=entry.revision)
        entry.touch(card, spotlit=None)


def _sync_use_limits(entry: Recording, was: Tested | None, now: Tested) -> None:
    before, after = _limits_used(was), _limits_used(now)
    if changed := before.keys() ^ after.keys():
        for talent in Talent.objects.filter(table=entry.table, uid__in=changed):
            period = _period(now, (before | after)[talent.uid])
            # A use in a later period belongs to another test, so leave it.
            if talent.uid in after and period in entry.table.periods:
                entry.set(talent, used=period)
            elif talent.uid in before and talent.used == period:
                entry.set(talent, used="")


def _limits_used(test: Tested | None) -> dict[str, Limit]:
    if not test or test.claim.void:
        return {}
    return {power.key: power.limit for power in test.claim.powers if power.limit}


def _period(test: Tested, limit: Limit) -> str:
    return next(period for period in test.periods if period.startswith(limit))
