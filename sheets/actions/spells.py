"""Granting and changing Spells, and the choices after a casting: passives and Misspells."""

from dataclasses import asdict, replace
from typing import Any

from rules.engine import tracks
from rules.engine.blows import target_of
from rules.engine.dice import Dice
from rules.engine.misspells import toll_in
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.engine.spells import MISSPELL, TOLL, Casting
from rules.engine.strikes import Strike
from rules.models import Card, Entry, Offer, Seat
from rules.packs import pack_of
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.actions.dealing import deal
from sheets.actions.revising import reclaim
from sheets.actions.staleness import require_card_as_seen
from sheets.cards import Tested
from sheets.grimoire import empty_slots, families_of
from sheets.lookups import is_newest
from sheets.models import Scholar, Spell
from sheets.party import Party

ICON = "wand-sparkles"


def grant(seat: Seat, scholar_uid: str, name: str = "", key: str = "", **terms: Any) -> Spell:
    """Give a Spell without study (rule G2), adding a Spell Slot if none is empty."""
    with recording(seat) as entry:
        require_dean(seat)
        party, pack = Party(entry.table), pack_of(entry.table)
        scholar = party.scholar(scholar_uid)
        if written := next((each for each in pack.spells if each.key == key), None):
            name, harms = written.name, pack_of(entry.table, with_hidden=True).harms(written.effect)
            terms = {**asdict(written.elements), "key": key, "text": written.text, "harms": harms}
        if not name:
            raise Refusal("Name the Spell first.", "name")
        after = scholar.standing
        if not empty_slots(scholar):
            after = tracks.set_by_dean(after, "spell_slots", len(scholar.spells) + 1)
        spell = inscribe(entry, scholar, name, **terms)
        title = f"The Dean grants {scholar.name} {name}"
        party.record(entry, ICON, title, after, details=[str(spell.elements)])
        return spell


def inscribe(entry: Recording, scholar: Scholar, name: str, **terms: Any) -> Spell:
    entry.depend_on(scholar, field="spell_slots")
    return entry.create(Spell(scholar=scholar, name=name, **terms))


def change(seat: Seat, spell_uid: str, **terms: Any) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        spell = entry.find(Spell, spell_uid, "Spell")
        entry.set_from_form(spell, **terms)
        if not entry.has_changes:
            return
        title = f"The Dean changes {spell.name}"
        entry.note(ICON, title, spell.elements, undo=Entry.Undo.DEAN, subject=spell.scholar.uid)


def pick_passive(seat: Seat, scholar_uid: str, family: str) -> None:
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        families = families_of(scholar)
        if family not in families:
            raise Refusal(f"That takes a Synthesis feature of the {family} family.")
        if scholar.passive != family:
            if scholar.passive in families and not (scholar.draft or seat.is_dean):
                raise Refusal("A passive is picked once. The Dean can change it.")
            entry.set(scholar, passive=family)
            title = f"{scholar.name} picks the {family} passive"
            party.record(entry, ICON, title, scholar.standing)


def add_glamour(seat: Seat, card_uid: str, glamour: str) -> Card:
    with recording(seat) as entry:
        party, card, test, casting = _own_casting(entry, card_uid)
        if not casting.gains_glamour(test.roll.working.total):
            raise Refusal("That takes the Glam passive, and a total of 8 or more.")
        _amend_casting(entry, party, card, replace(casting, glamour=glamour), f"adds {glamour}")
        return card


def give_gift(seat: Seat, card_uid: str, ally_uid: str) -> Card:
    with recording(seat) as entry:
        party, card, test, casting = _own_casting(entry, card_uid)
        if casting.gift_to:
            raise AlreadyDone(card, f"{casting.gift_to.name} has that Gift already.")
        if not casting.gift(test.roll.working.total) or ally_uid == card.subject:
            raise Refusal("The Gift passive gives to an ally, on a total of 7 or more.")
        ally = party.scholar(ally_uid).named
        _amend_casting(
            entry, party, card, replace(casting, gift_to=ally), f"gives {ally.name} the Gift"
        )
        return card


def bear_sacrifice(seat: Seat, card_uid: str, scholar_uid: str) -> Card:
    """A willing target takes the Gore sacrifice in place of the caster (rule G5)."""
    with recording(seat) as entry:
        party, card, _, casting = _own_casting(entry, card_uid, acting_for=scholar_uid)
        bearer = next((each for each in casting.subjects if each.key == scholar_uid), None)
        caster_bears_it = casting.victim and casting.victim.key == card.subject
        if not (bearer and caster_bears_it) or scholar_uid == card.subject:
            raise Refusal("That sacrifice is not theirs to take on.")
        require_card_as_seen(seat, card)
        _amend_casting(
            entry, party, card, replace(casting, victim=bearer), f"lets {bearer.name} bear it"
        )
        return card


def misspell(seat: Seat, card_uid: str, dice: Dice, chosen: str = "") -> Card:
    """Apply the `chosen` Misspell, or roll one on the pack's table (rule G3)."""
    with recording(seat) as entry:
        require_dean(seat)
        party, card, test, casting = _own_casting(entry, card_uid)
        if (Offer.DEAN, MISSPELL) not in test.owed_offers:
            raise AlreadyDone(card, "That casting no longer waits for a Misspell.")
        table = pack_of(entry.table).misspells
        if not (chosen or table):
            raise Refusal("The Misspell table is empty. Pick, and type one of your own.")
        row = next((each for each in table if each.name == chosen), None)
        face = 0 if chosen else dice.roll(len(table), "The Misspell")
        row = table[face - 1] if face else row
        words = f"{row.name}. {row.text}".strip() if row else chosen
        how = f"Misspells ({f'rolled: {face}' if face else 'the Dean’s choice'})"
        _amend_casting(
            entry, party, card, replace(casting, misspell=words, toll=toll_in(words)), how
        )
        entry.touch(card, spotlit=entry.revision)
        return card


def deal_misspell(seat: Seat, card_uid: str, *, waive: bool = False) -> Card:
    """Deal a Misspell's harm. It is taken back if an amendment removes the Misspell."""
    with recording(seat) as entry:
        require_dean(seat)
        party, card, test, casting = _own_casting(entry, card_uid)
        if not (toll := casting.toll) or (Offer.DEAN, TOLL) not in test.owed_offers:
            raise AlreadyDone(card, "That Misspell no longer waits to be dealt.")
        if waive:
            _amend_casting(entry, party, card, replace(casting, toll=None), f"is spared {toll}")
            return card
        caster = target_of(party.scholar(card.subject).standing, attacked=False)
        strike = Strike(
            Named("", "A Misspell"),
            toll.stress,
            (caster,),
            eldritch=toll.eldritch,
            blood_stain=toll.blood_stain,
            ink_stain=toll.ink_stain,
        )
        without_harm_owed = replace(test.claim, casting=replace(casting, toll=None))
        reclaim(entry, party, card, without_harm_owed, entry.dice)
        dealt = deal(entry, party, strike, eldritch=toll.eldritch, parent=card)
        entry.set(card, state=replace(Tested.of(card), deal=dealt.uid).dump())
        return card


def _own_casting(
    entry: Recording, card_uid: str, acting_for: str = ""
) -> tuple[Party, Card, Tested, Casting]:
    party, card = Party(entry.table), entry.find(Card, card_uid, "casting")
    test = Tested.of(card) if card.kind == Tested.kind and not card.sealed else None
    if not (test and test.claim.casting):
        raise Refusal("That casting is no longer in play.")
    if not entry.seat.is_dean:
        party.played_by(entry.seat, acting_for or card.subject)
        if not is_newest(entry.table, card):
            raise Refusal("There has been another test since. The Dean can still choose it.")
    return party, card, test, test.claim.casting


def _amend_casting(entry: Recording, party: Party, card: Card, casting: Casting, does: str) -> None:
    test = Tested.of(card)
    reclaim(entry, party, card, replace(test.claim, casting=casting), entry.dice)
    undo = Entry.Undo.DEAN if entry.seat.is_dean else Entry.Undo.AUTHOR
    entry.log(card, f"{test.roll.scholar.name} {does}", undo=undo)
