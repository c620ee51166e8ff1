"""Setting Load, buying items, editing weapons, and the Dean's price list."""

from rules.engine import equipment, tracks
from rules.engine.claims import Load, Wanted
from rules.engine.refusal import Refusal
from rules.models import Entry, Seat
from rules.packs import pack_of
from rules.recording import Recording, recording, require_dean
from rules.seen import require_as_seen
from sheets.limits import MOST_PRICES
from sheets.models import Item, Price
from sheets.party import Party, listed_price

ICON = "backpack"


def set_load(seat: Seat, scholar_uid: str, load: Load) -> None:
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        entry.set_from_form(scholar, load=load.value)
        if entry.has_changes:
            detail = "Encumbered" if load is Load.HEAVY else ""
            title = f"{scholar.name} carries a {load} Load"
            party.record(entry, ICON, title, scholar.standing, details=[detail])


def buy_item(seat: Seat, scholar_uid: str, wanted: Wanted, *, typed: bool = False) -> None:
    """Buy in a settlement (rule E4). A `typed` price must match the listed one, if any."""
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar = party.played_by(seat, scholar_uid)
        listed = listed_price(entry.table, wanted.name)
        if listed:
            require_as_seen(seat, listed, "amount", f"The price of {listed.name}")
        if listed and typed and listed.amount != wanted.price:
            raise Refusal(
                f"{listed.name} is listed at {listed.amount}. Only the Dean changes that.", "price"
            )
        after = equipment.pay(scholar.standing, listed.amount if listed else wanted.price)
        entry.create(Item(scholar=scholar, name=wanted.name))
        remember_price(entry, wanted)
        party.record(entry, ICON, f"{scholar.name} buys {wanted.name}", after)


def earn(seat: Seat, scholar_uid: str, amount: int, reason: str = "") -> None:
    """A negative amount is spent."""
    with recording(seat) as entry:
        party = Party(entry.table)
        before = party.played_by(seat, scholar_uid).standing
        after = tracks.set_by_dean(before, "roaches", equipment.pay(before, -amount).roaches)
        title = f"{before.name} {'spends' if amount < 0 else 'earns'} {abs(amount)} Iron Roaches"
        party.record(entry, "coins", title, after, details=[reason])


def set_weapon_family(seat: Seat, item_uid: str, family: str) -> None:
    with recording(seat) as entry:
        party, item = Party(entry.table), entry.find(Item, item_uid, "item")
        scholar = party.played_by(seat, item.scholar.uid)
        if family not in ("", *(each.name for each in pack_of(entry.table).weapon_families)):
            raise Refusal("There is no such weapon family.")
        entry.set_from_form(item, family=family)
        if not entry.has_changes:
            return
        title = f"{scholar.name}’s {item.name} is {'a' if family else 'no'} weapon"
        party.record(entry, ICON, title, scholar.standing, details=[family])


def set_magic(seat: Seat, item_uid: str, damage_dice: tuple[int, ...]) -> None:
    with recording(seat) as entry:
        party, item = Party(entry.table), entry.find(Item, item_uid, "item")
        scholar = party.played_by(seat, item.scholar.uid)
        entry.set_from_form(item, damage_dice=list(damage_dice))
        if not entry.has_changes:
            return
        adds = " + ".join(f"d{sides}" for sides in damage_dice) or "nothing"
        party.record(entry, ICON, f"{scholar.name}’s {item.name} adds {adds}", scholar.standing)


def set_price(seat: Seat, wanted: Wanted) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        if listed := listed_price(entry.table, wanted.name):
            require_as_seen(seat, listed, "amount", f"The price of {listed.name}")
            entry.set(listed, bracket=int(wanted.bracket), amount=wanted.price)
        else:
            _add_price(entry, wanted)
        detail = f"{wanted.bracket.name}, {wanted.price} Iron Roaches"
        entry.note(ICON, f"The Dean prices {wanted.name}", detail, undo=Entry.Undo.DEAN)


def strike_price(seat: Seat, price_uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        price = entry.find(Price, price_uid, "price")
        entry.set(price, removed=True)
        entry.note(ICON, f"{price.name} comes off the price list", undo=Entry.Undo.DEAN)


def remember_price(entry: Recording, wanted: Wanted) -> None:
    """Add a new item to the price list. Skip it if the list is full, so the purchase works."""
    has_room = Price.objects.filter(table=entry.table, removed=False).count() < MOST_PRICES
    if has_room and wanted.name != equipment.UNNAMED and not listed_price(entry.table, wanted.name):
        _add_price(entry, wanted)


def _add_price(entry: Recording, wanted: Wanted) -> None:
    entry.create(Price(name=wanted.name, bracket=int(wanted.bracket), amount=wanted.price))
