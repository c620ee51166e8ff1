"""Taking a Pigmentation, and using one that has no effect on a test (rule B6)."""

from dataclasses import replace

from rules.engine.claims import Gift
from rules.engine.refusal import Refusal
from rules.engine.uses import paid
from rules.models import Card, Seat, new_uid
from rules.packs import pack_of
from rules.recording import recording, require_dean
from sheets.chips import is_spent
from sheets.models import Talent
from sheets.party import Party
from sheets.tree import tree_of

ICON = "droplet"


def take_pigmentation(seat: Seat, scholar_uid: str, key: str, *, ruling: bool = False) -> Card:
    """The Dean's `ruling` needs neither an upgrade nor the prerequisites."""
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        node = tree_of(scholar, pack_of(entry.table), entry.table).node(key)
        if node.taken:
            raise Refusal(f"{node.name} is taken already.")
        after = scholar.standing
        if ruling:
            require_dean(seat)
        elif node.lacks:
            raise Refusal(f"{node.name} needs {node.lacks} first.")
        elif not after.upgrades:
            raise Refusal("That takes an upgrade, which every fifth Ink Stain gives.")
        else:
            after = replace(after, upgrades=after.upgrades - 1)
        uid = new_uid()
        entry.depend_on(*(each for each in scholar.talents if each.key in node.needs))
        entry.create(
            Talent(
                uid=uid,
                scholar=scholar,
                kind=Talent.Kind.PIGMENTATION,
                key=key,
                name=node.name,
                note=node.text,
                stored_power=Talent.stored(replace(node.power, key=uid)),
            )
        )
        title = f"The ink spreads: {scholar.name} takes {node.name}"
        return party.record(entry, ICON, title, after)


def use_pigmentation(seat: Seat, talent_uid: str) -> Card:
    with recording(seat) as entry:
        party, talent = Party(entry.table), entry.find(Talent, talent_uid, "Pigmentation")
        scholar = party.played_by(seat, talent.scholar.uid)
        if talent.kind != Talent.Kind.PIGMENTATION or (power := talent.power).gift is not Gift.NOTE:
            raise Refusal("That is used from the tray of a test.")
        if is_spent(entry.table, talent) and not seat.is_dean:
            raise Refusal(f"{talent.name} has been used this {power.limit}.")
        after, rolled = paid(scholar.standing, power.cost, entry.dice, entry.switches)
        entry.depend_on(talent)
        entry.set(talent, used=entry.table.period(power.limit) if power.limit else "")
        title = f"{scholar.name} uses {talent.name}"
        return party.record(entry, ICON, title, after, details=[rolled, talent.note])
