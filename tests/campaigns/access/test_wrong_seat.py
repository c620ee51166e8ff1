"""Someone who took a seat by mistake can still get to their own."""

import pytest
from django.test import Client

from campaigns.access import actions as access
from campaigns.models import RejoinRequest
from rules.engine.refusal import Refusal
from rules.log.history import log_page
from rules.models import Seat
from tests.support.cast import client_for


@pytest.fixture
def invite(cast):
    return f"/join/{cast.campaign.invite_key}/"


@pytest.fixture
def new_phone(invite):
    phone = Client()
    phone.post(invite, {"name": "Pat again"})
    return phone


def sits_as(cast, browser):
    seats = Seat.objects.filter(table=cast.table, removed=False)
    return seats.get(user=browser.session["_auth_user_id"]).name


def link_to(cast, seat):
    return f"/seat/{access.issue_seat_link(cast.dean, seat.uid)[1]}/"


def test_a_lost_phone_link_offers_to_give_up_the_other_seat(cast, new_phone):
    link, mistake = link_to(cast, cast.player), Seat.objects.get(name="Pat again")
    assert f'name="give_up" value="{mistake.uid}"' in new_phone.get(link).text
    assert "already sits at this table" in new_phone.post(link).text
    assert sits_as(cast, new_phone) == "Pat again"
    new_phone.post(link, {"give_up": mistake.uid})
    assert sits_as(cast, new_phone) == "Pat"
    assert "Pat again’s seat is now empty" in log_page(cast.dean).cards[0].state.details


def test_the_seat_that_was_given_up_can_go_back_to_its_player(cast, client):
    oli = client_for(cast.other_player)
    oli.post(link_to(cast, cast.player), {"give_up": cast.other_player.uid})
    client.post(link_to(cast, cast.other_player))
    assert client.get(cast.url("door")).url == cast.url("play", cast.corvin)


def test_the_only_dean_cannot_give_up_their_seat(cast):
    dean, link = client_for(cast.dean), link_to(cast, cast.player)
    assert "give_up" not in dean.get(link).text
    assert "needs a Dean" in dean.post(link, {"give_up": cast.dean.uid}).text
    knock = access.request_rejoin(cast.player, cast.dean.user)
    with pytest.raises(Refusal, match="needs a Dean"):
        access.answer_rejoin_requests(cast.dean, knock.uid, approve=True)
    assert sits_as(cast, dean) == "Dee"


@pytest.mark.parametrize("approve", [True, False])
@pytest.mark.parametrize("by_invite", [True, False])
def test_i_already_play_here_works_from_the_wrong_seat(cast, invite, new_phone, by_invite, approve):
    path = f"{invite}back/" if by_invite else cast.url("wrong_seat")
    page = new_phone.get(path).text
    assert "as Pat again" in page
    assert cast.dean.uid not in page
    waiting = new_phone.post(path, {"seat": cast.player.uid}, follow=True)
    knock = RejoinRequest.objects.get()
    assert knock.confirmation_code in waiting.text
    access.answer_rejoin_requests(cast.dean, knock.uid, approve=approve)
    assert sits_as(cast, new_phone) == ("Pat" if approve else "Pat again")
    assert new_phone.get(f"/knock/{knock.uid}/").status_code == (302 if approve else 200)


def test_someone_who_joined_afresh_while_waiting_can_still_be_let_in(cast, client, invite):
    client.post(f"{invite}back/", {"seat": cast.player.uid})
    client.post(invite, {"name": "Pat again"})
    access.answer_rejoin_requests(cast.dean, RejoinRequest.objects.get().uid, approve=True)
    assert sits_as(cast, client) == "Pat"
