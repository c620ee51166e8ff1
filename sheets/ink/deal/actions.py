"""The Dean's Deal: dealing Stress or Stain, or clearing Stress, with no test."""

from collections.abc import Collection

from rules.engine.ink.character import tracks
from rules.engine.ink.character.stain_and_blood_marks import add_stain
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat import direct_harm
from rules.engine.ink.combat.direct_harm import DirectHarm
from rules.engine.ink.combat.hit_resolution import target_of
from rules.engine.ink.combat.strikes import Strike
from rules.engine.ink.rolls.consequence_diffs import replace_party_consequences
from rules.engine.ink.rolls.spec import RollSpec
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.log.search_index import name_key
from rules.models import Card, Seat, Undo, new_uid
from sheets.ink.amending.side_effects import record_harm_on_targets
from sheets.ink.log.cards import DealCard
from sheets.ink.party import Party
from sheets.ink.table import switches_at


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
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        foe = next((each for each in party.foes if name_key(each.name) == name_key(source)), None)
        targets = (party.character(uid).stats for uid in dict.fromkeys((target_uid, *also)))
        strike = Strike(
            foe.named if foe else Named(source.casefold(), source),
            amount,
            tuple(target_of(each, attacked=False) for each in targets),
            eldritch=eldritch or bool(foe and not foe.figures.folk),
        )
        return deal(action, party, strike, eldritch)


def deal(
    action: Recording, party: Party, strike: Strike, eldritch: bool, parent: Card | None = None
) -> Card:
    spec = RollSpec(strike=strike)
    all_stats = party.stats_for("", spec)
    at_roll = tuple(all_stats[uid] for uid in spec.others_affected)
    effect = DirectHarm(new_uid(), spec, at_roll=at_roll, switches=switches_at(action.table))
    effect = direct_harm.resolve(all_stats, effect, action.dice)
    party.update(action, *replace_party_consequences(all_stats, (), effect.consequences).values())
    dealt, subject = DealCard(effect, eldritch), strike.targets[0].key
    card = action.open_card(dealt, undo=Undo.DEAN, uid=effect.key, subject=subject, parent=parent)
    action.sync_offers(card, None, dealt)
    record_harm_on_targets(action, party, card, None, dealt)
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
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        before = _scholars(party, scholar_uid, also)
        after = [add_stain(each, track, amount, switches_at(action.table)) for each in before]
        what = f"{'eldritch ' if eldritch else ''}{tracks.TRACKS[track].label}"
        title = f"The Dean deals {', '.join(each.name for each in after)} {amount} {what}"
        full = track == "blood_stain" and any(each.blood_is_full for each in after)
        details = ["Every Blood Mark is filled" if full else "", source]
        return party.record(action, "droplet", title, *after, details=details)


def clear_stress(
    seat: Seat, scholar_uid: str, amount: int, source: str = "", *, also: Collection[str] = ()
) -> Card:
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        before = _scholars(party, scholar_uid, also)
        after = [tracks.clear_stress(each, amount, switches_at(action.table)) for each in before]
        if after == before:
            why = "A curse holds it; “Manage” can set it lower." if before[0].stress else ""
            raise Refusal(f"{before[0].name} has no Stress to clear. {why}".strip())
        cleared = max(was.stress - now.stress for was, now in zip(before, after, strict=True))
        title = f"The Dean clears {cleared} of {', '.join(each.name for each in after)}’s Stress"
        return party.record(action, "square", title, *after, details=[source])


def _scholars(party: Party, first: str, also: Collection[str]) -> list[CharacterStats]:
    """Foes among `also` are skipped: they take no Stain, and their Stress is not cleared here."""
    uids = dict.fromkeys((first, *(uid for uid in also if party.get(uid))))
    return [party.scholar(uid).stats for uid in uids]
