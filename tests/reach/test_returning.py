"""After the table's address changes, the Dean lets everyone back in together."""

import pytest

from campaigns.access import actions as access
from campaigns.models import RejoinRequest
from rules.engine.refusal import Refusal
from rules.models import Seat
from tests.support.cast import UserFactory, client_for


def ask(*seats):
    return [access.request_rejoin(seat, UserFactory()) for seat in seats]


def holders(*seats):
    return [Seat.objects.get(pk=seat.pk).user_id for seat in seats]


def test_a_full_table_is_let_in_with_one_tap(cast):
    for number in range(access.MAX_MEMBERS - cast.table.members().count()):
        access.take_seat(cast.table, UserFactory(), f"Player {number}")
    players = list(cast.table.members().filter(role=Seat.Role.PLAYER))
    requests, dean = ask(*players), client_for(cast.dean)
    shown = dean.get(cast.url("returning")).text
    assert all(each.confirmation_code in shown for each in requests)
    dean.post(cast.url("returning"), {"asking": [each.uid for each in requests], "approve": "on"})
    assert holders(*players) == [each.user_id for each in requests]


def test_two_claims_to_one_seat_are_never_approved_together(cast):
    seats = (cast.player, cast.other_player)
    before, (true, other, false) = holders(*seats), ask(*seats, cast.player)
    assert client_for(cast.dean).get(cast.url("returning")).text.count("this seat too") == 2
    with pytest.raises(Refusal, match="Two people ask"):
        access.answer_rejoin_requests(cast.dean, other.uid, true.uid, false.uid, approve=True)
    assert holders(*seats) == before
    access.answer_rejoin_requests(cast.dean, true.uid, other.uid, approve=True)
    assert holders(*seats) == [true.user_id, other.user_id]
    assert not RejoinRequest.objects.filter(removed=False)


def test_only_the_ticked_are_answered(cast):
    before, (ticked, left) = holders(cast.player), ask(cast.player, cast.other_player)
    reply = client_for(cast.dean).post(cast.url("returning"), {"asking": ticked.uid})
    assert (holders(cast.player), f"asking-{left.uid}" in reply.text) == (before, True)
    assert list(RejoinRequest.objects.filter(removed=False)) == [left]


def test_someone_who_would_give_up_a_seat_is_answered_alone(cast):
    swap = access.request_rejoin(cast.player, cast.other_player.user)
    [other] = ask(cast.other_player)
    with pytest.raises(Refusal, match="alone"):
        access.answer_rejoin_requests(cast.dean, other.uid, swap.uid, approve=True)


def test_the_tray_with_the_invite_leads_to_whoever_asks(cast):
    dean = client_for(cast.dean)
    assert cast.url("returning") not in dean.get(cast.url("seats")).text
    ask(cast.player, cast.other_player)
    shown = dean.get(cast.url("seats")).text
    assert cast.url("returning") in shown
    assert "2 players ask to come back in" in shown
