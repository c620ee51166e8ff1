"""Starting, renaming, archiving and deleting a campaign, and replacing its invite and TV links."""

from datetime import timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils import timezone

from campaigns.access.single_use_links import new_key
from campaigns.chronicle.actions import new_page
from campaigns.chronicle.index import trigram_index
from campaigns.models import (
    Attachment,
    Campaign,
    ImportedNote,
    Page,
    PageVersion,
    Picture,
    RejoinRequest,
    ScenePicture,
    SeatLink,
)
from rules import packs
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.log.search_index import normalize_for_search
from rules.models import Card, PackVersion, RecentEdits, Seat, Table, TapReceipt, Undo
from rules.packs.schema import pack_model
from rules.terms import INK

DELETE_BATCH_SIZE = 100
# The models of which a Table may have thousands of rows. A card takes its entries with it.
NUMEROUS_MODELS = (
    Card,
    TapReceipt,
    PageVersion,
    ImportedNote,
    Attachment,
    Picture,
    ScenePicture,
    Page,
    PackVersion,
    RecentEdits,
)


def start_campaign(
    user: AbstractBaseUser | None,
    dean: str,
    name: str,
    kind: Campaign.Kind = Campaign.Kind.TABLE,
    game: str = INK.key,
) -> Seat:
    with write_transaction():
        table = Table.objects.create(game=game)
        packs.install(table, pack_model(game).starter())
        Campaign.objects.create(table=table, name=name, kind=kind)
        seat: Seat = Seat.objects.create(table=table, role=Seat.Role.DEAN, name=dean, user=user)
        Seat.objects.create(table=table, role=Seat.Role.SCREEN, name="TV")
        with recording(seat) as action:
            new_page(action, Page.Kind.PREMISE, "The premise")
            who = f"{dean} is the {table.terms.dean}"
            action.note("book-open", f"{name} begins", who, undo=Undo.NOBODY)
        return seat


def rename_campaign(seat: Seat, name: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        _update_campaign(action, name=name)
        action.note("book-open", "The campaign has a new name", name, undo=Undo.NOBODY)


def set_archived(seat: Seat, *, archived: bool) -> None:
    with recording(seat) as action:
        require_dean(seat)
        if action.table.campaign.archived != archived:
            _update_campaign(action, archived=archived)
            title = f"The campaign is {'archived' if archived else 'brought back'}"
            action.note("book-open", title, undo=Undo.NOBODY)


def delete_campaign(seat: Seat, typed_name: str) -> None:
    # The outer transaction keeps the lock, and holds back the signal until the Seats are gone.
    with write_transaction():
        with recording(seat) as action:
            require_dean(seat)
            if not _is_campaign_name(typed_name, action.table.campaign.name):
                raise Refusal("That is not this campaign’s name. Nothing was deleted.", "name")
            action.touch(action.table)
        # Make the Table unreachable, so that its rows can be deleted without holding the lock.
        Seat.objects.filter(table=action.table).update(removed=True, user=None)
        SeatLink.objects.filter(seat__table=action.table).delete()
        RejoinRequest.objects.filter(table=action.table).delete()
        Campaign.objects.filter(table=action.table).delete()
    delete_table(action.table)


def delete_as_its_dean(campaign: Campaign) -> None:
    """For a demo or a lesson, whose Dean's Seat may have nobody in it to ask."""
    deans = Seat.objects.filter(table=campaign.table_id, role=Seat.Role.DEAN, removed=False)
    delete_campaign(deans[0], campaign.name)


def delete_table(table: Table) -> None:
    """Delete in batches, so that other tables can write between them."""
    for model in NUMEROUS_MODELS:
        rows = model._default_manager.order_by()
        while batch := list(
            rows.filter(table=table).values_list("pk", flat=True)[:DELETE_BATCH_SIZE]
        ):
            with write_transaction():
                rows.filter(pk__in=batch).only("pk").delete()
    with write_transaction():
        Table.objects.filter(pk=table.pk).delete()
        trigram_index.request_purge()


def reset_invite(seat: Seat) -> None:
    with recording(seat) as action:
        require_dean(seat)
        replace_invite(action)
        action.note("qr-code", f"{seat.title} replaces the invite", undo=Undo.NOBODY)


def reset_tv_link(seat: Seat) -> None:
    with recording(seat) as action:
        require_dean(seat)
        replace_tv_link(action)
        action.note("tv", f"{seat.title} replaces the TV’s link", undo=Undo.NOBODY)


def replace_invite(action: Recording) -> None:
    _update_campaign(action, invite_key=new_key())


def replace_tv_link(action: Recording) -> None:
    # Replace the Seat too, to disconnect any TV that is already showing the table.
    for screen in Seat.objects.filter(table=action.table, role=Seat.Role.SCREEN, removed=False):
        action.touch(screen, removed=True)
    # Unlogged, or an undo could leave the table with no TV.
    action.create_unlogged(Seat(role=Seat.Role.SCREEN, name="TV"))
    _update_campaign(action, screen_key=new_key())


def delete_orphaned_tables() -> None:
    """Delete the Tables left by an interrupted import or deletion. Recent ones may be in use."""
    old = timezone.now() - timedelta(days=1)
    for table in Table.objects.filter(campaign=None, made_at__lt=old):
        delete_table(table)


def _is_campaign_name(typed: str, name: str) -> bool:
    if normalized := normalize_for_search(name):
        return normalize_for_search(typed) == normalized
    # A name of only symbols normalizes to "", which an empty box must not match.
    return typed.strip() == name


def _update_campaign(action: Recording, **values: str | bool) -> None:
    Campaign.objects.filter(table=action.table).update(**values)
    action.touch(action.table)
