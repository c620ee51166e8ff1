"""The Dean's Deal: dealing Stress or Stain, or clearing Stress, with no test."""

from collections.abc import Collection

from rules.engine import effects, tracks
from rules.engine.blood_and_ink import stain
from rules.engine.blows import target_of
from rules.engine.claims import Claim
from rules.engine.differences import exchanged
from rules.engine.effects import HarmfulEffect
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.engine.strikes import Strike
from rules.engine.tracks import Standing
from rules.index import name_key
from rules.models import Card, Entry, Seat, new_uid
from rules.recording import Recording, recording, require_dean
from sheets.actions.aftermath import note_harm
from sheets.cards import Dealt
from sheets.party import Party


def deal_stress(
    seat: Seat,
    target_uid: str,
    amount: int,
    source: str = "",
    *,
    eldritch: bool = False,
    also: Collection[str] = (),
) -> Card:
    """If `source` names a Foe, the harm counts as that Foe's, for B7's tally and for Xenoth."""
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        foe = next((each for each in party.foes if name_key(each.name) == name_key(source)), None)
        targets = (party.character(uid).standing for uid in dict.fromkeys((target_uid, *also)))
        strike = Strike(
            foe.named if foe else Named(source.casefold(), source),
            amount,
            tuple(target_of(each, attacked=False) for each in targets),
            eldritch=eldritch or bool(foe and not foe.figures.folk),
        )
        return deal(entry, party, strike, eldritch=eldritch)


def deal(
    entry: Recording,
    party: Party,
    strike: Strike,
    *,
    eldritch: bool = False,
    parent: Card | None = None,
) -> Card:
    claim = Claim(strike=strike)
    standings = party.states_for("", claim)
    stood = tuple(standings[uid] for uid in claim.others_affected)
    effect = HarmfulEffect(new_uid(), claim, stood=stood, switches=entry.switches)
    effect = effects.resolve(standings, effect, entry.dice)
    party.update(entry, *exchanged(standings, (), effect.consequences).values())
    dealt, subject = Dealt(effect, eldritch), strike.targets[0].key
    card = entry.open_card(
        dealt, undo=Entry.Undo.DEAN, uid=effect.key, subject=subject, parent=parent
    )
    entry.sync_offers(card, None, dealt)
    note_harm(entry, party, card, None, dealt)
    return card


def deal_stain(
    seat: Seat,
    scholar_uid: str,
    track: str,
    amount: int,
    source: str = "",
    *,
    eldritch: bool = False,
    also: Collection[str] = (),
) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        after = [
            stain(each, track, amount, entry.switches)
            for each in _scholars(party, scholar_uid, also)
        ]
        what = f"{'eldritch ' if eldritch else ''}{tracks.TRACKS[track].label}"
        title = f"The Dean deals {', '.join(each.name for each in after)} {amount} {what}"
        full = track == "blood_stain" and any(each.blood_is_full for each in after)
        details = ["Every Blood Mark is filled" if full else "", source]
        return party.record(entry, "droplet", title, *after, details=details)


def clear_stress(
    seat: Seat, scholar_uid: str, amount: int, source: str = "", *, also: Collection[str] = ()
) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        before = _scholars(party, scholar_uid, also)
        after = [tracks.clear_stress(each, amount, entry.switches) for each in before]
        if after == before:
            why = "A curse holds it; “Manage” can set it lower." if before[0].stress else ""
            raise Refusal(f"{before[0].name} has no Stress to clear. {why}".strip())
        cleared = max(was.stress - now.stress for was, now in zip(before, after, strict=True))
        title = f"The Dean clears {cleared} of {', '.join(each.name for each in after)}’s Stress"
        return party.record(entry, "square", title, *after, details=[source])


def _scholars(party: Party, first: str, also: Collection[str]) -> list[Standing]:
    """Foes among `also` are skipped: they take no Stain, and their Stress is not cleared here."""
    uids = dict.fromkeys((first, *(uid for uid in also if party.get(uid))))
    return [party.scholar(uid).standing for uid in uids]
