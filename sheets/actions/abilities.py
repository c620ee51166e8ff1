"""Using an ability from a card or the sheet, switching it off, and ending its statuses."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine import uses
from rules.engine.abilities import ABILITIES
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Seat, new_uid
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.actions.revising import check_all_used, check_dice, reclaim
from sheets.actions.staleness import require_card_as_seen
from sheets.cards import harmful
from sheets.models import Scholar, Talent
from sheets.openings import openings_on
from sheets.party import Party

ICON = "sparkles"


def react(seat: Seat, card_uid: str, key: str, dice: Dice) -> Card:
    """`key` names the ability, its user and its target, as `Reaction.key` does."""
    with recording(seat) as entry:
        party, card = Party(entry.table), entry.find(Card, card_uid, "card")
        state = harmful(card)
        if any(each.key == key for each in state.claim.reactions):
            raise AlreadyDone(card, "That was already taken up.")
        offered = (each.reaction for each in openings_on(seat, party, card, state))
        reaction = next((each for each in offered if each.key == key), None)
        if reaction is None:
            raise Refusal("That is no longer on offer.")
        require_card_as_seen(seat, card, reaction.target)
        check_dice(entry, dice)
        claim = replace(state.claim, reactions=(*state.claim.reactions, reaction))
        reclaim(entry, party, card, claim, dice)
        check_all_used(dice)
        summary = f"{reaction.user.name} uses {reaction.ability}"
        entry.log(card, summary, undo=Entry.Undo.AUTHOR, subject=reaction.user.key)
        return card


def use_ability(
    seat: Seat, talent_uid: str, way: str = "use", allies: Collection[str] = (), words: str = ""
) -> Card:
    with recording(seat) as entry:
        party, scholar, talent = _own_ability(entry, talent_uid)
        ally_states = tuple(party.scholar(uid).standing for uid in dict.fromkeys(allies))
        after, details = uses.use(
            new_uid(),
            scholar.standing,
            talent.key,
            way,
            ally_states,
            words,
            entry.dice,
            entry.switches,
        )
        entry.depend_on(talent)
        title = f"{scholar.name} uses {talent.name}"
        return party.record(entry, ICON, title, *after, details=details)


def switch_ability(seat: Seat, talent_uid: str, *, off: bool) -> None:
    with recording(seat) as entry:
        _, scholar, talent = _own_ability(entry, talent_uid)
        if not ABILITIES[talent.key].automatic:
            raise Refusal(f"{talent.name} does nothing unasked.")
        if talent.off != off:
            entry.set(talent, off=off)
            title = f"{scholar.name} switches {talent.name} {'off' if off else 'on'}"
            entry.note(ICON, title, undo=Entry.Undo.AUTHOR, subject=scholar.uid)


def end_state(seat: Seat, uid: str, key: str) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        bearer = party.acted_for_by(seat, uid).standing
        state = next((each for each in bearer.states if each.key == key), None)
        if state is None:
            raise Refusal("That has ended already.")
        if not state.at_will:
            require_dean(seat)
        party.update(entry, bearer.without_status(key))
        others = (
            party.end_statuses(entry, lambda each: each.without_status(key))
            if state.at_will
            else []
        )
        if state.out:
            title = f"{bearer.name} is back in the fight"
        else:
            title = f"{bearer.name}: {state.name} ends"
        return entry.note(ICON, title, *others, undo=Entry.Undo.AUTHOR, subject=uid)


def _own_ability(entry: Recording, uid: str) -> tuple[Party, Scholar, Talent]:
    party, talent = Party(entry.table), entry.find(Talent, uid, "ability")
    talent.scholar = scholar = party.played_by(entry.seat, talent.scholar.uid)
    if talent.kind != Talent.Kind.ABILITY:
        raise Refusal("That is not an Affinity or a Synthesis feature.")
    return party, scholar, talent
