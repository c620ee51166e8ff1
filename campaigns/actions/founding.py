"""Starting, renaming, archiving and deleting a campaign, and replacing its invite and TV links."""

from datetime import timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils import timezone

from campaigns.actions.chronicle import new_page
from campaigns.games import game_of
from campaigns.links import new_key
from campaigns.models import Campaign, Knock, Page, SeatLink
from rules import packs
from rules.engine.refusal import Refusal
from rules.index import fold
from rules.models import Card, Entry, Seat, Table
from rules.recording import Recording, recording, require_dean
from rules.terms import INK
from rules.transactions import writing

CARDS_AT_ONCE = 500


def start_campaign(
    user: AbstractBaseUser | None,
    dean: str,
    name: str,
    kind: Campaign.Kind = Campaign.Kind.TABLE,
    game: str = INK.key,
) -> Seat:
    with writing():
        table = Table.objects.create(game=game)
        packs.install(table, game_of(table).starter_pack())
        Campaign.objects.create(table=table, name=name, kind=kind)
        seat: Seat = Seat.objects.create(table=table, role=Seat.Role.DEAN, name=dean, user=user)
        Seat.objects.create(table=table, role=Seat.Role.SCREEN, name="TV")
        with recording(seat) as entry:
            new_page(entry, Page.Kind.PREMISE, "The premise")
            who = f"{dean} is the {table.terms.dean}"
            entry.note("book-open", f"{name} begins", who, undo=Entry.Undo.NOBODY)
        return seat


def rename_campaign(seat: Seat, name: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        _update_campaign(entry, name=name)
        entry.note("book-open", "The campaign has a new name", name, undo=Entry.Undo.NOBODY)


def set_archived(seat: Seat, *, archived: bool) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        if entry.table.campaign.archived != archived:
            _update_campaign(entry, archived=archived)
            title = f"The campaign is {'archived' if archived else 'brought back'}"
            entry.note("book-open", title, undo=Entry.Undo.NOBODY)


def delete_campaign(seat: Seat, typed_name: str) -> None:
    # The outer transaction keeps the lock, and holds back the signal until the Seats are gone.
    with writing():
        with recording(seat) as entry:
            require_dean(seat)
            # `fold` turns a name of only symbols into "", which an empty box must not match.
            name = entry.table.campaign.name
            matches = fold(typed_name) == fold(name) if fold(name) else typed_name.strip() == name
            if not matches:
                raise Refusal("That is not this campaign’s name. Nothing was deleted.", "name")
            entry.touch(entry.table)
        # Make the Table unreachable, so that its rows can be deleted without holding the lock.
        Seat.objects.filter(table=entry.table).update(removed=True, user=None)
        SeatLink.objects.filter(seat__table=entry.table).delete()
        Knock.objects.filter(table=entry.table).delete()
        Campaign.objects.filter(table=entry.table).delete()
    erase(entry.table)


def erase(table: Table) -> None:
    """Delete in batches, since one cascade would list every card of a long log in one query."""
    cards = Card.objects.filter(table=table).order_by().values_list("pk", flat=True)
    while batch := list(cards[:CARDS_AT_ONCE]):
        with writing():
            Card.objects.filter(pk__in=batch).only("pk").delete()
    with writing():
        Table.objects.filter(pk=table.pk).delete()


def reset_invite(seat: Seat) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        replace_invite(entry)
        entry.note("qr-code", f"{seat.title} replaces the invite", undo=Entry.Undo.NOBODY)


def revoke_screen(seat: Seat) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        replace_screen(entry)
        entry.note("tv", f"{seat.title} replaces the TV’s link", undo=Entry.Undo.NOBODY)


def replace_invite(entry: Recording) -> None:
    _update_campaign(entry, invite_key=new_key())


def replace_screen(entry: Recording) -> None:
    # Replace the Seat too, to disconnect any TV that is already showing the table.
    for screen in Seat.objects.filter(table=entry.table, role=Seat.Role.SCREEN, removed=False):
        entry.touch(screen, removed=True)
    # Use `add` and not `make`, or an undo could leave the table with no TV.
    entry.create_unlogged(Seat(role=Seat.Role.SCREEN, name="TV"))
    _update_campaign(entry, screen_key=new_key())


def _update_campaign(entry: Recording, **values: str | bool) -> None:
    Campaign.objects.filter(table=entry.table).update(**values)
    entry.touch(entry.table)


def erase_leftovers() -> None:
    """Delete the Tables left by an interrupted import or deletion. Recent ones may be in use."""
    old = timezone.now() - timedelta(days=1)
    for table in Table.objects.filter(campaign=None, made_at__lt=old):
        erase(table)
