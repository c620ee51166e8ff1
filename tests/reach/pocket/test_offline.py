"""Who may keep a copy offline, the service worker's text, and telling a page of an upgrade."""

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from django.test import Client

from campaigns.access import reach
from rules.models import Seat
from tests.support.cast import client_for


@pytest.fixture
def https(settings):
    settings.HTTPS = True


def offers(seat, client, *, secure):
    """Whether the page, the list and the download each offer to keep this Seat's copy."""
    home = f"/c/{seat.table.uid}/"
    page = client.get(client.get(home).url, secure=secure)
    assert page.status_code == 200
    listed = client.get("/pocket/copies/", secure=secure).json()["copies"]
    copy = client.get(f"{home}pocket/copy/", {"keep_for": seat.uid}, secure=secure)
    return {"keeper.js" in page.text, bool(listed), copy.status_code == 200}


def test_only_a_player_on_lasting_https_may_keep_a_copy(cast, settings):
    player = client_for(cast.player)
    assert offers(cast.player, player, secure=False) == {False}
    settings.HTTPS = True
    assert offers(cast.player, player, secure=True) == {True}
    assert offers(cast.dean, client_for(cast.dean), secure=True) == {False}


@pytest.mark.parametrize("change", [{"role": Seat.Role.DEAN}, {"removed": True}, {"user": None}])
def test_a_seat_that_is_lost_or_has_become_a_deans_is_not_listed(cast, https, change):
    player = client_for(cast.player)
    [listed] = player.get("/pocket/copies/", secure=True).json()["copies"]
    Seat.objects.filter(pk=cast.player.pk).update(**change)
    assert player.get("/pocket/copies/", secure=True).json() == {"copies": []}
    assert player.get(listed["address"], secure=True).status_code == 404


def test_a_copy_is_not_sent_for_another_seat_than_the_one_asked_for(cast, https):
    [listed] = client_for(cast.player).get("/pocket/copies/", secure=True).json()["copies"]
    assert client_for(cast.other_player).get(listed["address"], secure=True).status_code == 404
    assert Client().get("/pocket/copies/", secure=True).json() == {"copies": []}


def test_the_workers_text_changes_with_the_static_files(client, db, monkeypatch):
    before = client.get("/service-worker.js")
    assert before["Cache-Control"] == "no-store"
    monkeypatch.setattr(staticfiles_storage, "manifest_hash", "next", raising=False)
    assert client.get("/service-worker.js").text != before.text


def test_a_poll_tells_only_an_older_page_of_an_upgrade(cast, monkeypatch):
    monkeypatch.setattr(staticfiles_storage, "manifest_hash", "new", raising=False)
    dean, asked = client_for(cast.dean), {"page": "table", "since": cast.revision}
    assert 'data-version="new"' in dean.get(cast.url("table")).text
    assert "Upgraded" not in dean.get(cast.url("live"), asked | {"version": "new"})
    assert dean.get(cast.url("live"), asked | {"version": "old"})["Upgraded"].endswith("upgrade.js")


@pytest.mark.parametrize("lasts", [True, False])
def test_the_home_screen_is_offered_only_if_the_tunnels_address_lasts(cast, monkeypatch, lasts):
    monkeypatch.setattr(reach.present, "tunnel", reach.TunnelAddress("testserver", lasts))
    player, outside = client_for(cast.player), {"asgi.scope": {reach.OUTSIDE: True}}
    shown = player.get(f"/c/{cast.table.uid}/pocket/", secure=True, **outside).text
    assert "Download my copy" in shown
    assert ("Add to Home Screen" in shown) == lasts
