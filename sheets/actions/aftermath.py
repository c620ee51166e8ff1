"""What a test does beyond the tracks. Each function brings it in line with the test as it is."""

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
    """A Blood History test or a Defense is read on the card that called for it."""
    joins = card.kind == Tested.kind and Tested.of(card).claim.trial in (Trial.REVEL, Trial.DEFENSE)
    return card.parent if joins and card.parent else card


def note_harm(
    entry: Recording, party: Party, card: Card, was: Tested | Dealt | None, now: Tested | Dealt
) -> None:
    already = {blow.target.key for blow in was.blows if blow.harm} if was else set()
    for blow in now.blows:
        target = party.find(blow.target.key)
        if isinstance(target, Foe):
            # Undoing the entry that brought it on would hide a Foe that this card has met.
            entry.use(target, field="person")
        elif target and blow.harm and target.uid not in already:
            entry.set(target, harmed_by=card.uid, harmed_at=entry.revision)


def still_lasting(
    table: Table, card: Card, was: Tested, now: Tested
) -> tuple[list[Consequence], list[Consequence]]:
    """The test's old and new consequences, without what would have lapsed by now."""
    tally = _period(was, Limit.SCENE) in table.periods
    slots = was.roll.is_hormetic != now.roll.is_hormetic and _alone_gives_slots(table, card)
    return (
        lasting(was.roll.consequences, tally=tally, slots=slots),
        lasting(now.roll.consequences, tally=tally, slots=slots),
    )


def _alone_gives_slots(table: Table, card: Card) -> bool:
    """S6: the slots lapse and do not stack, so any Recovery since they last did can give them."""

    def is_recent(each: Card) -> bool:
        if table.switches.hormetic_lasts == "day":
            return table.period(Limit.DAY) in Tested.of(each).periods
        return each.position > table.closed_at

    tests = Card.objects.filter(table=table, subject=card.subject, kind=Tested.kind, removed=False)
    others = tests.filter(state__roll__claim__trial=Trial.RECOVERY).exclude(pk=card.pk)
    recent = takewhile(is_recent, others.order_by("-position"))
    return is_recent(card) and not any(Tested.of(each).roll.is_hormetic for each in recent)


def keep_gains(entry: Recording, scholar: Scholar, was: Tested, now: Tested, flaw: str) -> Tested:
    """The item that was paid for, or the Flaw that was named, goes on the sheet or comes off."""
    claim, model = now.roll.claim, Item if now.roll.claim.wanted else Flaw
    if not (was.roll.has_gained or now.roll.has_gained):
        return now
    gain = model.objects.filter(table=entry.table, uid=was.gain, removed=False).first()
    if not now.roll.has_gained:
        if gain:
            entry.set(gain, removed=True)
        return replace(now, gain="", gain_note="")
    if not was.roll.has_gained:
        gain = entry.make(model(scholar=scholar, name=claim.wanted.name if claim.wanted else flaw))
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
    _mark_limits(entry, was, now)
    if claim.trial is Trial.RESIST_DEBT and not (was and was.roll.working.band is band):
        for debt in Debt.objects.filter(table=entry.table, uid=now.debt, removed=False):
            entry.set(debt, call=Debt.Call.DUE.value if band is Band.FAILURE else "")
    if (main := shown_with(card)) is not card:
        if claim.trial is Trial.REVEL:
            entry.set(main, state=replace(Tested.of(main), revel=now.roll).dump())
        entry.touch(main, spotlit=entry.revision)
        entry.touch(card, spotlit=None)


def _mark_limits(entry: Recording, was: Tested | None, now: Tested) -> None:
    before, after = (
        {power.key: power.limit for power in test.claim.powers if power.limit}
        if test and not test.claim.void
        else {}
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
