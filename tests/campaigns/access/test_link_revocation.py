"""However a Seat stops being a Dean's, what its holder could have kept stops working."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from campaigns.access import actions as access
from campaigns.home import actions as home
from campaigns.log.actions import undo_entry
from campaigns.models import Campaign, RejoinRequest, SeatLink
from rules.engine.refusal import Refusal
from rules.log.history import log_page
from rules.log.recording import recording
from rules.models import Card, Seat, Undo
from tests.support.cast import UserFactory, client_for


@pytest.fixture(params=["cast", "ship"])
def either(request, db):
    return request.getfixturevalue(request.param)


def fresh(seat):
    return Seat.objects.get(pk=seat.pk)


def standing_links(cast):
    campaign = Campaign.objects.get(table=cast.table)
    return f"/tv/{campaign.screen_key}/", f"/join/{campaign.invite_key}/"


def link_to(seat, by):
    return f"/seat/{access.issue_seat_link(fresh(by), seat.uid)[1]}/"


def work(*paths):
    return [Client().get(path).status_code == 200 for path in paths]


def newest(cast):
    return log_page(cast.dean).cards[0].state


def undo_newest(cast):
    card = Card.objects.filter(table=cast.table).latest("position")
    undo_entry(cast.dean, card.uid, card.position)


def promote(cast):
    access.set_role(cast.dean, cast.player.uid, co_dean=True)


def demote(cast):
    access.set_role(cast.dean, cast.player.uid, co_dean=False)


def step_down(cast):
    access.set_role(fresh(cast.player), cast.player.uid, co_dean=False)


def remove(cast):
    access.remove_member(cast.dean, cast.player.uid)


def leave(cast):
    access.leave_table(fresh(cast.player))


def lose_phone(cast):
    assert Client().post(link_to(cast.player, cast.dean)).status_code == 302


def take_another_seat(cast):
    path = link_to(cast.other_player, cast.dean)
    assert client_for(cast.player).post(path, {"give_up": cast.player.uid}).status_code == 302


@pytest.mark.parametrize(
    "change", [demote, step_down, undo_newest, remove, leave, lose_phone, take_another_seat]
)
def test_a_former_dean_keeps_no_way_in_and_the_log_says_so(either, change):
    promote(either)
    seat_link, (tv, invite) = link_to(either.dean, either.player), standing_links(either)
    change(either)
    assert work(seat_link, tv, invite) == [False, False, change is not remove]
    assert work(*standing_links(either)) == [True, True]
    assert "The TV’s link is replaced" in newest(either).headline
    assert "links to seats have stopped working" in newest(either).headline
    assert ("The invite is replaced" in newest(either).headline) == (change is remove)


@pytest.mark.parametrize("change", [promote, demote, remove, leave, lose_phone])
def test_a_players_coming_and_going_leaves_the_tv_and_other_links_alone(either, change):
    seat_link, (tv, invite) = link_to(either.other_player, either.dean), standing_links(either)
    change(either)
    assert work(seat_link, tv, invite) == [True, True, change is not remove]


def test_the_tv_is_replaced_once_when_a_dean_is_demoted_and_then_removed(cast):
    promote(cast)
    old_tv, _ = standing_links(cast)
    demote(cast)
    new_tv, _ = standing_links(cast)
    remove(cast)
    assert work(old_tv, new_tv) == [False, True]


def test_removing_someone_whom_an_older_release_demoted_replaces_the_tv(cast, monkeypatch):
    promote(cast)
    with monkeypatch.context() as older:
        older.setattr("campaigns.access.link_revocation.replace_tv_link", lambda entry: None)
        demote(cast)
    tv, _ = standing_links(cast)
    remove(cast)
    assert work(tv) == [False]


def test_a_co_dean_who_takes_an_empty_seat_spoils_nobodys_link(cast):
    promote(cast)
    Seat.objects.filter(pk=cast.player.pk).update(user=None)
    kept = link_to(cast.other_player, cast.dean), *standing_links(cast)
    lose_phone(cast)
    assert work(*kept) == [True] * 3


def test_swapping_chairs_at_a_demo_leaves_the_tv_on(cast):
    Campaign.objects.update(kind=Campaign.Kind.DEMO)
    tv, _ = standing_links(cast)
    assert client_for(cast.dean).post(cast.url("other_chair")).status_code == 302
    assert (work(tv), fresh(cast.dean).user) == ([True], None)


@pytest.mark.parametrize("change", [demote, remove, leave])
def test_undo_brings_back_the_dean_but_no_old_link_and_the_tv_stays_on(cast, change):
    promote(cast)
    old = link_to(cast.dean, cast.player), standing_links(cast)[0]
    change(cast)
    new = standing_links(cast)
    undo_newest(cast)
    assert client_for(cast.player).get(cast.url("table")).status_code == 200
    assert work(*old, *new) == [False, False, True, True]


def test_undoing_an_older_releases_removal_leaves_the_tv_its_seat(cast):
    with recording(cast.dean) as action:
        action.touch(cast.screen, removed=True)
        action.create(Seat(role=Seat.Role.SCREEN, name="TV"))
        action.note("log-out", "Someone is removed", undo=Undo.DEAN)
    undo_newest(cast)
    assert work(standing_links(cast)[0]) == [True]
    assert Seat.objects.filter(table=cast.table, role="screen", removed=False).count() == 1


def test_a_link_or_a_request_for_a_players_seat_does_not_open_a_co_deans(cast):
    link, knock = link_to(cast.player, cast.dean), access.request_rejoin(cast.player, UserFactory())
    promote(cast)
    assert work(link) == [False]
    with pytest.raises(Refusal, match="no longer in play"):
        access.answer_rejoin_requests(cast.dean, knock.uid, approve=True)


def test_removal_ends_the_requests_for_that_seat_and_by_that_person(cast):
    access.request_rejoin(cast.player, UserFactory())
    access.request_rejoin(cast.other_player, cast.player.user)
    remove(cast)
    assert not RejoinRequest.objects.filter(removed=False).exists()


@pytest.mark.parametrize("change", [demote, remove, lose_phone])
def test_a_request_that_passed_the_gate_a_moment_before_makes_no_link(cast, change):
    promote(cast)
    admitted = fresh(cast.player)
    change(cast)
    with pytest.raises(Refusal):
        access.issue_seat_link(admitted, cast.dean.uid)
    assert not SeatLink.objects.exists()


def test_a_dean_who_signs_out_other_devices_ends_any_link_that_they_made(cast):
    link, elsewhere = link_to(cast.dean, cast.dean), link_to(cast.stranger, cast.stranger)
    client_for(cast.player).post("/account/sign-out-elsewhere/")
    assert work(link) == [True]
    client_for(cast.dean).post("/account/sign-out-elsewhere/")
    assert work(link, elsewhere) == [False, True]


def test_undo_does_not_seat_two_people_of_one_name(cast):
    remove(cast)
    removal = Card.objects.latest("pk")
    cast.seat("pat")
    with pytest.raises(Refusal, match="Someone else now sits here as Pat"):
        cast.undo(removal)


def test_undo_does_not_overfill_the_table(cast, monkeypatch):
    remove(cast)
    monkeypatch.setattr(access, "MAX_MEMBERS", 2)
    with pytest.raises(Refusal, match="is full"):
        undo_newest(cast)


def test_an_empty_deans_seat_does_not_count_as_the_tables_dean(cast):
    promote(cast)
    Seat.objects.filter(pk=cast.player.pk).update(user=None)
    with pytest.raises(Refusal, match="needs a Dean"):
        access.leave_table(cast.dean)


def test_replacing_the_tvs_link_leaves_one_seat_for_it(cast):
    home.reset_tv_link(cast.dean)
    assert Seat.objects.filter(table=cast.table, role="screen", removed=False).count() == 1


def test_migrating_gives_back_a_tv_seat_that_an_older_release_took_away(cast):
    Seat.objects.filter(pk=cast.screen.pk).update(removed=True)
    migration = import_module("campaigns.migrations.0004_restore_missing_screens")
    migration.restore_missing_screens(apps, None)
    assert work(standing_links(cast)[0]) == [True]
    screens = Seat.objects.filter(role="screen", removed=False).values_list("table", flat=True)
    assert sorted(screens) == [cast.table.pk, cast.stranger.table_id]
