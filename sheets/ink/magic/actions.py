"""Granting and changing Spells, and the choices after a casting: passives and Misspells."""

from dataclasses import asdict, replace
from typing import Any

from rules.engine.dice import Dice
from rules.engine.ink.character import tracks
from rules.engine.ink.combat.hit_resolution import target_of
from rules.engine.ink.combat.strikes import Strike
from rules.engine.ink.magic.misspells import parse_misspell_harm
from rules.engine.ink.magic.spells import MISSPELL, MISSPELL_HARM, Casting, Family
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Offer, Seat, Undo
from rules.packs.ink.loading import pack_of
from sheets.ink.amending.card_updates import apply_new_spec
from sheets.ink.deal.actions import deal
from sheets.ink.log.cards import RollCard
from sheets.ink.log.queries import is_latest_test
from sheets.ink.log.stale_cards import require_card_as_seen
from sheets.ink.magic.spellcasting import empty_slots, families_of
from sheets.ink.party import Party
from sheets.models import Scholar, Spell

ICON = "wand-sparkles"


def grant_spell(seat: Seat, scholar_uid: str, name: str = "", key: str = "", **terms: Any) -> Spell:
    """Give a Spell without study (rule G2), adding a Spell Slot if none is empty."""
    with recording(seat) as action:
        require_dean(seat)
        party, pack = Party(action.table), pack_of(action.table)
        scholar = party.scholar(scholar_uid)
        if written := next((each for each in pack.spells if each.key == key), None):
            name = written.name
            harms = pack_of(action.table, with_hidden=True).harms(written.effect)
            terms = {**asdict(written.elements), "key": key, "text": written.text, "harms": harms}
        if not name:
            raise Refusal("Name the Spell first.", "name")
        after = scholar.stats
        if not empty_slots(scholar):
            after = tracks.set_by_dean(after, "spell_slots", len(scholar.spells) + 1)
        spell = create_spell(action, scholar, name, **terms)
        title = f"The Dean grants {scholar.name} {name}"
        party.record(action, ICON, title, after, details=[str(spell.elements)])
        return spell


def create_spell(action: Recording, scholar: Scholar, name: str, **terms: Any) -> Spell:
    action.depend_on(scholar, field="spell_slots")
    return action.create(Spell(scholar=scholar, name=name, **terms))


def change_spell(seat: Seat, spell_uid: str, **terms: Any) -> None:
    with recording(seat) as action:
        require_dean(seat)
        spell = action.find(Spell, spell_uid, "Spell")
        action.set_from_form(spell, **terms)
        if not action.has_changes:
            return
        title = f"The Dean changes {spell.name}"
        action.note(ICON, title, spell.elements, undo=Undo.DEAN, subject=spell.scholar.uid)


def pick_passive(seat: Seat, scholar_uid: str, family: Family) -> None:
    with recording(seat) as action:
        party = Party(action.table)
        scholar = party.played_by(seat, scholar_uid)
        families = families_of(scholar)
        if family not in families:
            raise Refusal(f"That takes a Synthesis feature of the {family.label} family.")
        if scholar.passive != family:
            if scholar.passive in families and not (scholar.draft or seat.is_dean):
                raise Refusal("A passive is picked once. The Dean can change it.")
            action.set(scholar, passive=family.value)
            title = f"{scholar.name} picks the {family.label} passive"
            party.record(action, ICON, title, scholar.stats)


def add_glamour(seat: Seat, card_uid: str, glamour: str) -> Card:
    with recording(seat) as action:
        party, card, test, casting = _own_casting(action, card_uid)
        if not casting.gains_glamour(test.roll.breakdown.total):
            raise Refusal("That takes the Glam passive, and a total of 8 or more.")
        _amend_casting(action, party, card, replace(casting, glamour=glamour), f"adds {glamour}")
        return card


def give_gift(seat: Seat, card_uid: str, ally_uid: str) -> Card:
    with recording(seat) as action:
        party, card, test, casting = _own_casting(action, card_uid)
        if casting.gift_to:
            raise AlreadyDone(card, f"{casting.gift_to.name} has that Gift already.")
        if not casting.gift(test.roll.breakdown.total) or ally_uid == card.subject:
            raise Refusal("The Gift passive gives to an ally, on a total of 7 or more.")
        ally = party.scholar(ally_uid).named
        casting = replace(casting, gift_to=ally)
        _amend_casting(action, party, card, casting, f"gives {ally.name} the Gift")
        return card


def bear_sacrifice(seat: Seat, card_uid: str, scholar_uid: str) -> Card:
    """A willing target takes the Gore sacrifice in place of the caster (rule G5)."""
    with recording(seat) as action:
        party, card, _, casting = _own_casting(action, card_uid, acting_for=scholar_uid)
        bearer = next((each for each in casting.subjects if each.key == scholar_uid), None)
        caster_bears_it = casting.victim and casting.victim.key == card.subject
        if not (bearer and caster_bears_it) or scholar_uid == card.subject:
            raise Refusal("That sacrifice is not theirs to take on.")
        require_card_as_seen(seat, card)
        casting = replace(casting, victim=bearer)
        _amend_casting(action, party, card, casting, f"lets {bearer.name} bear it")
        return card


def misspell(seat: Seat, card_uid: str, dice: Dice, chosen: str = "") -> Card:
    """Apply the `chosen` Misspell, or roll one on the pack's table (rule G3)."""
    with recording(seat) as action:
        require_dean(seat)
        party, card, test, casting = _own_casting(action, card_uid)
        if (Offer.DEAN, MISSPELL) not in test.owed_offers:
            raise AlreadyDone(card, "That casting no longer waits for a Misspell.")
        rows = pack_of(action.table).misspells
        if chosen:
            row = next((each for each in rows if each.name == chosen), None)
            how = "the Dean’s choice"
        elif rows:
            face = dice.roll(len(rows), "The Misspell")
            row, how = rows[face - 1], f"rolled: {face}"
        else:
            raise Refusal("The Misspell table is empty. Pick, and type one of your own.")
        text = f"{row.name}. {row.text}".strip() if row else chosen
        casting = replace(casting, misspell=text, misspell_harm=parse_misspell_harm(text))
        _amend_casting(action, party, card, casting, f"Misspells ({how})")
        action.touch(card, spotlit=action.revision)
        return card


def deal_misspell(seat: Seat, card_uid: str, *, waive: bool = False) -> Card:
    """Deal a Misspell's harm. It is taken back if an amendment removes the Misspell."""
    with recording(seat) as action:
        require_dean(seat)
        party, card, test, casting = _own_casting(action, card_uid)
        harm, settled = casting.misspell_harm, replace(casting, misspell_harm=None)
        if not harm or (Offer.DEAN, MISSPELL_HARM) not in test.owed_offers:
            raise AlreadyDone(card, "That Misspell no longer waits to be dealt.")
        if waive:
            _amend_casting(action, party, card, settled, f"is spared {harm}")
            return card
        caster = target_of(party.scholar(card.subject).stats, attacked=False)
        strike = Strike(
            Named("", "A Misspell"),
            harm.stress,
            (caster,),
            eldritch=harm.eldritch,
            blood_stain=harm.blood_stain,
            ink_stain=harm.ink_stain,
        )
        apply_new_spec(action, party, card, replace(test.spec, casting=settled), action.dice)
        dealt = deal(action, party, strike, harm.eldritch, parent=card)
        action.set(card, state=replace(RollCard.of(card), deal=dealt.uid).dump())
        return card


def _own_casting(
    action: Recording, card_uid: str, acting_for: str = ""
) -> tuple[Party, Card, RollCard, Casting]:
    party, card = Party(action.table), action.find(Card, card_uid, "casting")
    test = RollCard.of(card) if card.kind == RollCard.kind and not card.sealed else None
    if not (test and test.spec.casting):
        raise Refusal("That casting is no longer in play.")
    if not action.seat.is_dean:
        party.played_by(action.seat, acting_for or card.subject)
        if not is_latest_test(action.table, card):
            raise Refusal("There has been another test since. The Dean can still choose it.")
    return party, card, test, test.spec.casting


def _amend_casting(
    action: Recording, party: Party, card: Card, casting: Casting, does: str
) -> None:
    test = RollCard.of(card)
    apply_new_spec(action, party, card, replace(test.spec, casting=casting), action.dice)
    undo = Undo.DEAN if action.seat.is_dean else Undo.AUTHOR
    action.log(card, f"{test.roll.scholar.name} {does}", undo=undo)
