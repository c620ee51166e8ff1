import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bloodink_site.accounts.models import User
from campaigns.access import actions as access
from campaigns.home import actions as home
from campaigns.models import RejoinRequest, SeatLink
from rules.engine.refusal import Refusal
from rules.log.history import log_page
from rules.models import Seat
from tests.support.cast import client_for


def invite(cast):
    return f"/join/{cast.campaign.invite_key}/"


def lost_phone_link(cast):
    tray = client_for(cast.dean).post(cast.url("lost_phone", cast.player.uid)).text
    return re.search(r"/seat/[\w-]+/", tray)[0]


def is_seated(cast, client):
    return client.get(cast.url("door")).status_code != 404


def test_starting_a_campaign_asks_only_for_names(db, client):
    page = client.post("/start/", {"name": "Dee", "campaign": "Ashes"}, follow=True).text
    assert "Invite players" in page
    assert "Add a password" in page


def test_a_scholar_made_alone_opens_on_her_own_sheet(db, client):
    assert "Tap your words" in client.post("/scholar/", {"name": "Ysolde"}, follow=True).text


def test_the_demo_opens_in_either_chair_and_is_built_once_a_visitor(db, client):
    assert "Ask for a test" in client.post("/demo/", {"dean": ""}, follow=True).text
    page = client.post("/demo/", {"player": ""}, follow=True).text
    assert "Read the second ledger" in page
    assert "pocket the Bursar" not in page
    assert Seat.objects.filter(role="dean").count() == 1


def test_joining_asks_only_for_a_name_and_twice_is_once(cast, client):
    for _ in range(2):
        assert (
            "Who will you play?" in client.post(invite(cast), {"name": "Nadia"}, follow=True).text
        )
    assert Seat.objects.filter(name="Nadia").count() == 1


def test_a_name_already_seated_points_to_the_way_back(cast, client):
    users = User.objects.count()
    page = client.post(invite(cast), {"name": " pat "}).text
    assert "pat is already seated" in page
    assert User.objects.count() == users


def test_a_replaced_invite_or_tv_link_stops_working(cast, client):
    old = [invite(cast), f"/tv/{cast.campaign.screen_key}/"]
    home.reset_invite(cast.dean)
    home.reset_tv_link(cast.dean)
    new = [invite(cast), f"/tv/{cast.campaign.screen_key}/"]
    assert [client.get(path).status_code for path in old + new] == [404, 404, 200, 200]


def test_invites_carry_the_lan_address_even_from_localhost(cast, settings):
    def panel():
        return client_for(cast.dean).get(cast.url("seats"), headers={"Host": "localhost:8000"}).text

    assert "bin/run --lan" in panel()
    settings.LAN_ADDRESS = "192.0.2.7"
    assert f"http://192.0.2.7:8000{invite(cast)}" in panel()
    assert "QR code" in panel()
    assert "bin/run --lan" not in panel()


@pytest.mark.parametrize("approve", [True, False])
def test_i_already_play_here_waits_for_the_dean(cast, client, approve):
    old_phone = client_for(cast.player)
    waiting = client.post(f"{invite(cast)}back/", {"seat": cast.player.uid}, follow=True)
    knock = RejoinRequest.objects.get()
    assert knock.confirmation_code in waiting.text
    assert knock.confirmation_code in client_for(cast.dean).get(cast.url("table")).text
    assert not is_seated(cast, client)
    access.answer_rejoin_requests(cast.dean, knock.uid, approve=approve)
    assert (is_seated(cast, client), is_seated(cast, old_phone)) == (approve, not approve)


def test_nobody_can_knock_for_the_deans_seat(cast, client):
    client.post(f"{invite(cast)}back/", {"seat": cast.dean.uid})
    assert not RejoinRequest.objects.exists()


def test_a_lost_phone_link_moves_one_seat_once_and_tells_the_table(cast, client):
    own_campaign = home.start_campaign(cast.player.user, "Pat", "Pat's secrets")
    old_phone, link = client_for(cast.player), lost_phone_link(cast)
    assert link.split("/")[2] not in str(list(SeatLink.objects.values()))
    client.get(link)
    assert not is_seated(cast, client)

    client.post(link)
    assert (is_seated(cast, client), is_seated(cast, old_phone)) == (True, False)
    assert client.get(f"/c/{own_campaign.table.uid}/").status_code == 404
    assert "Pat’s seat moves" in log_page(cast.other_player).cards[0].state.title
    assert Client().post(link).status_code == 404


def test_a_lost_phone_link_expires(cast, client):
    link = lost_phone_link(cast)
    SeatLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.post(link).status_code == 404


def test_the_dean_cannot_spend_a_players_link_by_accident(cast, client):
    link = lost_phone_link(cast)
    assert "already sits at this table" in client_for(cast.dean).post(link).text
    assert client.post(link).status_code == 302


def test_a_co_dean_runs_the_table_until_made_a_player_again(cast):
    pat = client_for(cast.player)
    access.set_role(cast.dean, cast.player.uid, co_dean=True)
    assert pat.get(cast.url("table")).status_code == 200
    access.set_role(cast.dean, cast.player.uid, co_dean=False)
    assert pat.get(cast.url("table")).status_code == 404


def test_the_last_dean_stays(cast):
    with pytest.raises(Refusal, match="needs a Dean"):
        access.remove_member(cast.dean, cast.dean.uid)
    with pytest.raises(Refusal, match="needs a Dean"):
        access.set_role(cast.dean, cast.dean.uid, co_dean=False)


def test_a_removed_member_has_no_way_back_and_leaves_their_scholar(cast):
    pat, old_invite, link = client_for(cast.player), invite(cast), lost_phone_link(cast)
    access.remove_member(cast.dean, cast.player.uid)
    assert [pat.get(path).status_code for path in (cast.url("door"), old_invite, link)] == [404] * 3
    with pytest.raises(Refusal, match="cannot act"):
        cast.roll(5)
    assert "In the Dean’s hands" in client_for(cast.dean).get(cast.url("table")).text


def test_a_co_dean_who_steps_down_keeps_no_link_to_anothers_seat(cast, client):
    access.set_role(cast.dean, cast.player.uid, co_dean=True)
    _, key = access.issue_seat_link(Seat.objects.get(pk=cast.player.pk), cast.dean.uid)
    access.set_role(cast.dean, cast.player.uid, co_dean=False)
    assert client.post(f"/seat/{key}/").status_code == 404


def test_a_removed_co_dean_cannot_watch_on_the_tv(cast, client):
    tv = f"/tv/{cast.campaign.screen_key}/"
    access.set_role(cast.dean, cast.player.uid, co_dean=True)
    access.remove_member(cast.dean, cast.player.uid)
    assert client.get(tv).status_code == 404
