"""What a test does beyond the tracks. Each function brings it in line with the test as it is."""

from dataclasses import replace

from rules.engine.claims import Answer, Limit, Trial
from rules.engine.working import Band
from rules.models import Card
from rules.recording import Recording
from sheets.actions.belongings import remember_price
from sheets.cards import Tested
from sheets.models import Debt, Flaw, Item, Scholar, Talent


def shown_with(card: Card) -> Card:
    """A Blood History test is read on the card that it revels in."""
    revels = Tested.of(card).roll.claim.trial is Trial.REVEL
    return card.parent if revels and card.parent else card


def keep_gains(entry: Recording, scholar: Scholar, was: Tested, now: Tested, flaw: str) -> Tested:
    """The item that was paid for, or the Flaw that was named, goes on the sheet or comes off."""
    claim, model = now.roll.claim, Item if now.roll.claim.wanted else Flaw
    if not (was.roll.is_settled or now.roll.is_settled):
        return now
    gain = model.objects.filter(table=entry.table, uid=was.gain, removed=False).first()
    if not now.roll.is_settled:
        if gain:
            entry.set(gain, removed=True)
        return replace(now, gain="")
    if not was.roll.is_settled:
        gain = entry.make(model(scholar=scholar, name=claim.wanted.name if claim.wanted else flaw))
        now = replace(now, gain=gain.uid)
    if claim.wanted and gain:
        perfect = now.roll.working.band is Band.TRIUMPH and claim.answer is Answer.TAKE
        entry.set(gain, perfect_in=_period(now, Limit.SCENE) if perfect else "")
        if gain.note in ("", "With a defect"):
            entry.set(gain, note="" if perfect else "With a defect")
        if was.roll.claim.wanted and gain.name == was.roll.claim.wanted.name:
            entry.set(gain, name=claim.wanted.name)
        if not was.roll.is_settled or was.roll.claim.wanted != claim.wanted:
            remember_price(entry, claim.wanted)
    return now


def follow_up(entry: Recording, card: Card, was: Tested | None, now: Tested) -> None:
    claim, band = now.roll.claim, now.roll.working.band
    _mark_limits(entry, was, now)
    if claim.trial is Trial.RESIST_DEBT and not (was and was.roll.working.band is band):
        for debt in Debt.objects.filter(table=entry.table, uid=now.debt, removed=False):
            entry.set(debt, call=Debt.Call.DUE.value if band is Band.FAILURE else "")
    if (main := shown_with(card)) is not card:
        entry.set(main, state=replace(Tested.of(main), revel=now.roll).dump())
        entry.touch(main, spotlit=entry.revision)
        entry.touch(card, spotlit=None)


def _mark_limits(entry: Recording, was: Tested | None, now: Tested) -> None:
    before, after = (
        {power.key: power.limit for power in test.roll.claim.powers if power.limit} if test else {}
        for test in (was, now)
    )
    if changed := before.keys() ^ after.keys():
        for talent in Talent.objects.filter(table=entry.table, uid__in=changed):
            period = _period(now, (before | after)[talent.uid])
            # A use in a later period is another test's, and stands.
            if talent.uid in after and period in entry.table.periods:
                entry.set(talent, used=period)
            elif talent.uid in before and talent.used == period:
                entry.set(talent, used="")


def _period(test: Tested, limit: Limit) -> str:
    return next(period for period in test.periods if period.startswith(limit))
