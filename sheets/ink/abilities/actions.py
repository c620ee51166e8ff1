"""Using an ability from a card or the sheet, switching it off, and ending its statuses."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine.dice import Dice
from rules.engine.ink.abilities import ABILITIES, sheet_uses
from rules.engine.refusal import Refusal, first_or_refuse
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Seat, Undo, new_uid
from sheets.ink.abilities.available_reactions import reactions_on
from sheets.ink.amending import card_updates
from sheets.ink.log.cards import roll_or_deal_of
from sheets.ink.log.stale_cards import require_card_as_seen
from sheets.ink.party import Party
from sheets.ink.rolling import typed_dice
from sheets.ink.table import switches_at
from sheets.models import Scholar, Talent

ICON = "sparkles"


def react(seat: Seat, card_uid: str, key: str, dice: Dice) -> Card:
    """`key` names the ability, its holder and its target, as `Reaction.key` does."""
    with recording(seat) as action:
        party, card = Party(action.table), action.find(Card, card_uid, "card")
        state = roll_or_deal_of(card)
        if any(each.key == key for each in state.spec.reactions):
            raise AlreadyDone(card, "That was already taken up.")
        offered = (each.reaction for each in reactions_on(seat, party, card, state))
        matches = (each for each in offered if each.key == key)
        reaction = first_or_refuse(matches, "That is no longer on offer.")
        require_card_as_seen(seat, card, reaction.target)
        typed_dice.check_real_dice_allowed(action, dice)
        spec = replace(state.spec, reactions=(*state.spec.reactions, reaction))
        card_updates.apply_new_spec(action, party, card, spec, dice)
        typed_dice.check_all_faces_used(dice)
        summary = f"{reaction.holder.name} uses {reaction.ability}"
        action.log(card, summary, undo=Undo.AUTHOR, subject=reaction.holder.key)
        return card


def use_ability(
    seat: Seat, talent_uid: str, way: str = "use", allies: Collection[str] = (), words: str = ""
) -> Card:
    with recording(seat) as action:
        party, scholar, talent = _own_ability(action, talent_uid)
        others = tuple(party.scholar(uid).stats for uid in dict.fromkeys(allies))
        switches = switches_at(action.table)
        after, details = sheet_uses.use(
            new_uid(), scholar.stats, talent.key, way, others, words, action.dice, switches
        )
        action.depend_on(talent)
        title = f"{scholar.name} uses {talent.name}"
        return party.record(action, ICON, title, *after, details=details)


def switch_ability(seat: Seat, talent_uid: str, *, off: bool) -> None:
    with recording(seat) as action:
        _, scholar, talent = _own_ability(action, talent_uid)
        if not ABILITIES[talent.key].automatic:
            raise Refusal(f"{talent.name} does nothing unasked.")
        if talent.off != off:
            action.set(talent, off=off)
            title = f"{scholar.name} switches {talent.name} {'off' if off else 'on'}"
            action.note(ICON, title, undo=Undo.AUTHOR, subject=scholar.uid)


def end_status(seat: Seat, uid: str, key: str) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        bearer = party.acted_for_by(seat, uid).stats
        matches = (each for each in bearer.statuses if each.key == key)
        status = first_or_refuse(matches, "That has ended already.")
        if not status.at_will:
            require_dean(seat)
        party.update(action, bearer.without_status(key))
        others = []
        if status.at_will:
            others = party.end_statuses(action, lambda each: each.without_status(key))
        if status.out:
            title = f"{bearer.name} is back in the fight"
        else:
            title = f"{bearer.name}: {status.name} ends"
        return action.note(ICON, title, *others, undo=Undo.AUTHOR, subject=uid)


def _own_ability(action: Recording, uid: str) -> tuple[Party, Scholar, Talent]:
    party, talent = Party(action.table), action.find(Talent, uid, "ability")
    talent.scholar = scholar = party.played_by(action.seat, talent.scholar.uid)
    if talent.kind != Talent.Kind.ABILITY:
        raise Refusal("That is not an Affinity or a Synthesis feature.")
    return party, scholar, talent
