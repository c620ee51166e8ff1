"""Special rolls (Recovery, Resist, Mule and so on): their tags, results and follow-up answers."""

from rules.engine.ink.character import equipment
from rules.engine.ink.rolls.breakdown import Band
from rules.engine.ink.rolls.spec import RollAnswer, RollSpec, SpecialRoll, Tag

TAGS = {
    SpecialRoll.RECOVERY: Tag.RECOVERY,
    SpecialRoll.RESIST_FLAW: Tag.RESIST,
    SpecialRoll.RESIST_DEBT: Tag.RESIST,
    SpecialRoll.MULE: Tag.MULE,
    SpecialRoll.DEFENSE: Tag.DEFENSE,
}

MEANINGS = {
    (SpecialRoll.RESIST_DEBT, Band.TRIUMPH): "The Debt is put off, and still owed",
    (SpecialRoll.RESIST_DEBT, Band.SUCCESS): "A lesser favour now; the Debt is still owed",
    (SpecialRoll.RESIST_DEBT, Band.FAILURE): "The Debt must be honoured now",
    (SpecialRoll.RESIST_FLAW, Band.FAILURE): "It leaves a new Flaw",
    (SpecialRoll.RESIST_FLAW, Band.SUCCESS): "No new Flaw",
    (SpecialRoll.RESIST_FLAW, Band.TRIUMPH): "No new Flaw",
    (SpecialRoll.MULE, Band.FAILURE): "It is not there, and costs nothing",
    (SpecialRoll.MULE, Band.SUCCESS): "Something that will do, with a defect",
    (SpecialRoll.MULE, Band.TRIUMPH): "Just the thing: +1 to tests that use it in this scene",
    (SpecialRoll.REVEL, Band.FAILURE): "The blood stays quiet",
}


def answers(spec: RollSpec, band: Band) -> tuple[RollAnswer, ...]:
    """What the player may say once the band is known. With none, nothing is asked."""
    failed = band is Band.FAILURE
    if spec.is_revel and not failed:
        return RollAnswer.TAKE, RollAnswer.LEAVE
    if spec.special_roll is SpecialRoll.RESIST_FLAW and failed:
        return (RollAnswer.TAKE,)
    if spec.wanted and not failed:
        if band is Band.TRIUMPH and equipment.makeshift_price(spec.wanted) is not None:
            return RollAnswer.TAKE, RollAnswer.MAKESHIFT, RollAnswer.LEAVE
        return RollAnswer.TAKE, RollAnswer.LEAVE
    return ()


def price_paid(spec: RollSpec) -> int | None:
    if not spec.wanted or spec.answer in (None, RollAnswer.LEAVE):
        return None
    makeshift = spec.answer is RollAnswer.MAKESHIFT
    return equipment.makeshift_price(spec.wanted) if makeshift else spec.wanted.price
