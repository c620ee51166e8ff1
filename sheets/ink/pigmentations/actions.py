"""Taking a Pigmentation, and using one that has no effect on a test (rule B6)."""

from dataclasses import replace

from rules.engine.ink.abilities.sheet_uses import pay_outside_roll
from rules.engine.ink.rolls.spec import PowerKind
from rules.engine.refusal import Refusal
from rules.log.recording import recording, require_dean
from rules.models import Card, Seat
from rules.packs.ink.loading import pack_of
from sheets.ink.party import Party
from sheets.ink.pigmentations.tree import tree_of
from sheets.ink.rolling.tray_options import is_spent
from sheets.ink.table import period_at, switches_at
from sheets.models import Talent

ICON = "droplet"


def take_pigmentation(seat: Seat, scholar_uid: str, key: str, *, ruling: bool = False) -> Card:
    """The Dean's `ruling` needs neither an upgrade nor the prerequisites."""
    with recording(seat) as action:
        party = Party(action.table)
        scholar = party.played_by(seat, scholar_uid)
        node = tree_of(scholar, pack_of(action.table), action.table).node(key)
        if node.taken:
            raise Refusal(f"{node.name} is taken already.")
        after = scholar.stats
        if ruling:
            require_dean(seat)
        elif node.lacks:
            raise Refusal(f"{node.name} needs {node.lacks} first.")
        elif not after.upgrades:
            raise Refusal("That takes an upgrade, which every fifth Ink Stain gives.")
        else:
            after = replace(after, upgrades=after.upgrades - 1)
        action.depend_on(*(each for each in scholar.talents if each.key in node.needs))
        talent = Talent(scholar=scholar, key=key, name=node.name, note=node.text)
        talent.kind = Talent.Kind.PIGMENTATION
        talent.stored_power = Talent.stored(replace(node.power, key=talent.uid))
        action.create(talent)
        title = f"The ink spreads: {scholar.name} takes {node.name}"
        return party.record(action, ICON, title, after)


def use_pigmentation(seat: Seat, talent_uid: str) -> Card:
    with recording(seat) as action:
        party, talent = Party(action.table), action.find(Talent, talent_uid, "Pigmentation")
        scholar = party.played_by(seat, talent.scholar.uid)
        if talent.kind != Talent.Kind.PIGMENTATION or talent.power.kind is not PowerKind.NOTE:
            raise Refusal("That is used from the tray of a test.")
        power, switches = talent.power, switches_at(action.table)
        if is_spent(action.table, talent) and not seat.is_dean:
            raise Refusal(f"{talent.name} has been used this {power.limit}.")
        after, rolled = pay_outside_roll(scholar.stats, power.cost, action.dice, switches)
        action.depend_on(talent)
        period = period_at(action.table, power.limit, scholar.uid) if power.limit else ""
        action.set(talent, used=period)
        title = f"{scholar.name} uses {talent.name}"
        return party.record(action, ICON, title, after, details=[rolled, talent.note])
