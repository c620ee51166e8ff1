"""The Dean's Deal."""

from rules.engine import tracks
from rules.engine.abilities import XENOTH
from rules.engine.blood_and_ink import shakes, stain
from rules.engine.claims import Trial
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Seat
from rules.recording import recording, require_dean
from sheets.cards import Asked
from sheets.models import Talent
from sheets.party import Party


def deal_stress(
    seat: Seat, scholar_uid: str, amount: int, source: str = "", *, eldritch: bool = False
) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        scholar = party.scholar(scholar_uid)
        before = scholar.standing
        talents = Talent.objects.filter(scholar=scholar, removed=False)
        warded = eldritch and talents.filter(kind=Talent.Kind.ABILITY, key=XENOTH).exists()
        harm = tracks.suffer(before, amount - warded)
        title = f"The Dean deals {before.name} {amount}{' eldritch' * eldritch} Stress"
        details = [
            "Xenoth takes 1 off" if warded else "",
            f"Aegis {before.aegis} is used" if harm.after.aegis < before.aegis else "",
            f"{harm.dropped} did not fit" if harm.dropped else "",
            "Maxed" if harm.after.maxed else "",
            source,
        ]
        # B7. Harm with no name is an effect by itself, and joins no tally.
        tally = scholar.tally.get(source.casefold(), 0)
        if source and harm.marked:
            entry.set(scholar, tally={**scholar.tally, source.casefold(): tally + harm.marked})
        if not shakes(tally, harm.marked):
            return party.record(entry, "square-x", title, harm.after, details=details)

        party.update(entry, harm.after)
        moved = tracks.worded(tracks.shifts(before, harm.after))
        resist = Asked(
            (scholar.named,),
            everyone=False,
            purpose=f"{Trial.RESIST_FLAW}, after {source}" if source else Trial.RESIST_FLAW.value,
            trial=Trial.RESIST_FLAW,
            occasion=title,
            details=tuple(filter(None, (*moved, *details))),
        )
        card = entry.open_card(resist, undo=Entry.Undo.DEAN, subject=scholar.uid)
        entry.offer(card, scholar.uid)
        return card


def deal_stain(
    seat: Seat,
    scholar_uid: str,
    track: str,
    amount: int,
    source: str = "",
    *,
    eldritch: bool = False,
) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        after = stain(party.scholar(scholar_uid).standing, track, amount, entry.switches)
        what = f"{'eldritch ' * eldritch}{tracks.TRACKS[track].label}"
        title = f"The Dean deals {after.name} {amount} {what}"
        full = (
            "Every Blood Mark is filled" if track == "blood_stain" and after.blood_is_full else ""
        )
        return party.record(entry, "droplet", title, after, details=[full, source])


def clear_stress(seat: Seat, scholar_uid: str, amount: int, source: str = "") -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        before = party.scholar(scholar_uid).standing
        after = tracks.clear_stress(before, amount, entry.switches)
        if after == before:
            why = "The Curse holds it; “Manage” can set it lower." if before.stress else ""
            raise Refusal(f"{before.name} has no Stress to clear. {why}".strip())
        title = f"The Dean clears {before.stress - after.stress} of {before.name}’s Stress"
        return party.record(entry, "square", title, after, details=[source])
