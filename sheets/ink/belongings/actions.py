"""Setting Load, buying items, editing weapons, and the Dean's price list."""

from rules.engine.ink.character import equipment, tracks
from rules.engine.ink.rolls.spec import Load, MuleItem
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.log.stale_taps import require_as_seen
from rules.models import Seat, Undo
from rules.packs.ink.loading import pack_of
from sheets.ink.belongings.prices import listed_price
from sheets.ink.limits import MAX_PRICES
from sheets.ink.party import Party
from sheets.models import Item, Price

ICON = "backpack"


def set_load(seat: Seat, scholar_uid: str, load: Load) -> None:
    with recording(seat) as action:
        party = Party(action.table)
        scholar = party.played_by(seat, scholar_uid)
        action.set_from_form(scholar, load=load.value)
        if action.has_changes:
            detail = "Encumbered" if load is Load.HEAVY else ""
            title = f"{scholar.name} carries a {load.label} Load"
            party.record(action, ICON, title, scholar.stats, details=[detail])


def buy_item(seat: Seat, scholar_uid: str, wanted: MuleItem, *, typed: bool = False) -> None:
    """Buy in a settlement (rule E4). A `typed` price must match the listed one, if any."""
    with recording(seat) as action:
        party = Party(action.table)
        scholar = party.played_by(seat, scholar_uid)
        listed = listed_price(action.table, wanted.name)
        if listed:
            require_as_seen(seat, listed, "amount", f"The price of {listed.name}")
            if typed and listed.amount != wanted.price:
                reason = f"{listed.name} is listed at {listed.amount}. Only the Dean changes that."
                raise Refusal(reason, "price")
        after = equipment.pay(scholar.stats, listed.amount if listed else wanted.price)
        action.create(Item(scholar=scholar, name=wanted.name))
        remember_price(action, wanted)
        party.record(action, ICON, f"{scholar.name} buys {wanted.name}", after)


def add_roaches(seat: Seat, scholar_uid: str, amount: int, reason: str = "") -> None:
    """A negative amount is spent."""
    with recording(seat) as action:
        party = Party(action.table)
        before = party.played_by(seat, scholar_uid).stats
        after = tracks.set_by_dean(before, "roaches", equipment.pay(before, -amount).roaches)
        title = f"{before.name} {'spends' if amount < 0 else 'earns'} {abs(amount)} Iron Roaches"
        party.record(action, "coins", title, after, details=[reason])


def set_weapon_family(seat: Seat, item_uid: str, family: str) -> None:
    with recording(seat) as action:
        party, item = Party(action.table), action.find(Item, item_uid, "item")
        scholar = party.played_by(seat, item.scholar.uid)
        if family not in ("", *(each.name for each in pack_of(action.table).weapon_families)):
            raise Refusal("There is no such weapon family.")
        action.set_from_form(item, family=family)
        if action.has_changes:
            title = f"{scholar.name}’s {item.name} is {'a' if family else 'no'} weapon"
            party.record(action, ICON, title, scholar.stats, details=[family])


def set_magic(seat: Seat, item_uid: str, damage_dice: tuple[int, ...]) -> None:
    with recording(seat) as action:
        party, item = Party(action.table), action.find(Item, item_uid, "item")
        scholar = party.played_by(seat, item.scholar.uid)
        action.set_from_form(item, damage_dice=list(damage_dice))
        if action.has_changes:
            adds = " + ".join(f"d{sides}" for sides in damage_dice) or "nothing"
            party.record(action, ICON, f"{scholar.name}’s {item.name} adds {adds}", scholar.stats)


def set_price(seat: Seat, wanted: MuleItem) -> None:
    with recording(seat) as action:
        require_dean(seat)
        if listed := listed_price(action.table, wanted.name):
            require_as_seen(seat, listed, "amount", f"The price of {listed.name}")
            action.set(listed, bracket=int(wanted.bracket), amount=wanted.price)
        else:
            _add_price(action, wanted)
        detail = f"{wanted.bracket.name}, {wanted.price} Iron Roaches"
        action.note(ICON, f"The Dean prices {wanted.name}", detail, undo=Undo.DEAN)


def remove_price(seat: Seat, price_uid: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        price = action.find(Price, price_uid, "price")
        action.set(price, removed=True)
        action.note(ICON, f"{price.name} comes off the price list", undo=Undo.DEAN)


def remember_price(action: Recording, wanted: MuleItem) -> None:
    """Add a new item to the price list. Skip it if the list is full, so the purchase works."""
    has_room = Price.objects.filter(table=action.table, removed=False).count() < MAX_PRICES
    is_named = wanted.name != equipment.UNNAMED
    if has_room and is_named and not listed_price(action.table, wanted.name):
        _add_price(action, wanted)


def _add_price(action: Recording, wanted: MuleItem) -> None:
    action.create(Price(name=wanted.name, bracket=int(wanted.bracket), amount=wanted.price))
