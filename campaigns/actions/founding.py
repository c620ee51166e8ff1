"""A campaign's beginning and end, its name and its two standing links."""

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
        _change(entry, name=name)
        entry.note("book-open", "The campaign has a new name", name, undo=Entry.Undo.NOBODY)


def set_archived(seat: Seat, *, archived: bool) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        if entry.table.campaign.archived != archived:
            _change(entry, archived=archived)
            title = f"The campaign is {'archived' if archived else 'brought back'}"
            entry.note("book-open", title, undo=Entry.Undo.NOBODY)


def delete_campaign(seat: Seat, typed_name: str) -> None:
    # The outer transaction keeps the lock, and holds back the signal until the Seats are gone.
    with writing():
        with recording(seat) as entry:
            require_dean(seat)
            # A name of nothing but symbols folds away, and an empty box must not match it.
            name = entry.table.campaign.name
            if (fold(typed_name) or typed_name.strip()) != (fold(name) or name):
                raise Refusal("That is not this campaign’s name. Nothing was deleted.", "name")
            entry.touch(entry.table)
        # From here on nothing can reach it, so the rest need not hold up other tables.
        Seat.objects.filter(table=entry.table).update(removed=True, user=None)
        SeatLink.objects.filter(seat__table=entry.table).delete()
        Knock.objects.filter(table=entry.table).delete()
        Campaign.objects.filter(table=entry.table).delete()
    erase(entry.table)


def erase(table: Table) -> None:
    """In steps, since one cascade would name every card of a long log in one query."""
    cards = Card.objects.filter(table=table).order_by().values_list("pk", flat=True)
    while some := list(cards[:CARDS_AT_ONCE]):
        with writing():
            Card.objects.filter(pk__in=some).only("pk").delete()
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
    _change(entry, invite_key=new_key())


def replace_screen(entry: Recording) -> None:
    # A new Seat, so that a TV which is already connected loses its own.
    for screen in Seat.objects.filter(table=entry.table, role=Seat.Role.SCREEN, removed=False):
        entry.touch(screen, removed=True)
    # Beyond undo, which would otherwise leave the table with no TV.
    entry.add(Seat(role=Seat.Role.SCREEN, name="TV"))
    _change(entry, screen_key=new_key())


def _change(entry: Recording, **values: str | bool) -> None:
    Campaign.objects.filter(table=entry.table).update(**values)
    entry.touch(entry.table)


def erase_leftovers() -> None:
    """Of an import or a deletion that was cut short. A younger one may still be going on."""
    old = timezone.now() - timedelta(days=1)
    for table in Table.objects.filter(campaign=None, made_at__lt=old):
        erase(table)
