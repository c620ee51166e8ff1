"""Special rolls (Recovery, Resist, Mule and so on): their tags, results and follow-up answers."""

from rules.engine import equipment
from rules.engine.claims import Answer, Claim, Tag, Trial
from rules.engine.working import Band

TAGS = {
    Trial.RECOVERY: Tag.RECOVERY,
    Trial.RESIST_FLAW: Tag.RESIST,
    Trial.RESIST_DEBT: Tag.RESIST,
    Trial.MULE: Tag.MULE,
    Trial.DEFENSE: Tag.DEFENSE,
}

MEANINGS = {
    (Trial.RESIST_DEBT, Band.TRIUMPH): "The Debt is put off, and still owed",
    (Trial.RESIST_DEBT, Band.SUCCESS): "A lesser favour now; the Debt is still owed",
    (Trial.RESIST_DEBT, Band.FAILURE): "The Debt must be honoured now",
    (Trial.RESIST_FLAW, Band.FAILURE): "It leaves a new Flaw",
    (Trial.RESIST_FLAW, Band.SUCCESS): "No new Flaw",
    (Trial.RESIST_FLAW, Band.TRIUMPH): "No new Flaw",
    (Trial.MULE, Band.FAILURE): "It is not there, and costs nothing",
    (Trial.MULE, Band.SUCCESS): "Something that will do, with a defect",
    (Trial.MULE, Band.TRIUMPH): "Just the thing: +1 to tests that use it in this scene",
    (Trial.REVEL, Band.FAILURE): "The blood stays quiet",
}


def answers(claim: Claim, band: Band) -> tuple[Answer, ...]:
    """What the player may say once the band is known. With none, nothing is asked."""
    failed = band is Band.FAILURE
    if claim.trial is Trial.REVEL and not failed:
        return Answer.TAKE, Answer.LEAVE
    if claim.trial is Trial.RESIST_FLAW and failed:
        return (Answer.TAKE,)
    if claim.wanted and not failed:
        if band is Band.TRIUMPH and equipment.makeshift_price(claim.wanted) is not None:
            return Answer.TAKE, Answer.MAKESHIFT, Answer.LEAVE
        return Answer.TAKE, Answer.LEAVE
    return ()


def price_paid(claim: Claim) -> int | None:
    if not claim.wanted or claim.answer in (None, Answer.LEAVE):
        return None
    makeshift = claim.answer is Answer.MAKESHIFT
    return equipment.makeshift_price(claim.wanted) if makeshift else claim.wanted.price
