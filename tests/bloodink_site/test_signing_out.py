import re

import pytest

from campaigns.live import bus
from tests.support.cast import client_for

PASSWORD = {"username": "dee", "password": "drowned provost"}
ONE_TAP = 'formaction="/sign-out/"'


@pytest.fixture
def signed_out(monkeypatch):
    """The users whose open pages are told."""
    users = []
    monkeypatch.setattr(
        bus, "publish", lambda kind, pk: kind == bus.SIGNED_OUT and users.append(pk)
    )
    return users


@pytest.mark.parametrize("who", ["dean", "player"])
def test_someone_who_would_lose_a_seat_is_warned_and_offered_ways_to_keep_it(cast, who):
    browser = client_for(getattr(cast, who))
    assert ONE_TAP not in browser.get("/account/").text
    warning = browser.get("/sign-out/").text
    for words in ("The Drowned Provost", "Add a password", "recovery code", "Sign out anyway"):
        assert words in warning
    assert browser.get(cast.url("door")).status_code == 302
    browser.post("/sign-out/")
    assert browser.get(cast.url("door")).status_code == 404


def test_with_a_password_or_no_seat_it_is_one_tap(cast):
    dean, pat = client_for(cast.dean), client_for(cast.player)
    dean.post("/account/", PASSWORD)
    pat.post(cast.url("leave"))
    assert all(ONE_TAP in each.get("/account/").text for each in (dean, pat))


def test_signing_out_twice_leads_to_the_front_page(db, client):
    assert [client.get("/sign-out/").url, client.post("/sign-out/").url] == ["/", "/"]


@pytest.mark.parametrize("way", ["sign-out", "sign-in", "recover", "device"])
def test_open_pages_are_told_however_a_browser_leaves_its_account(cast, signed_out, way):
    dean, oli = client_for(cast.dean), client_for(cast.other_player)
    dean.post("/account/", PASSWORD)
    code = re.search(r"(\w{4}-){4}\w{4}", oli.get("/account/recovery-code/").text)[0]
    device = re.search(r'(/device/[\w-]+/)"', oli.post("/account/another-device/").text)[1]
    path = device if way == "device" else f"/{way}/"
    client_for(cast.player).post(path, PASSWORD | {"code": code})
    assert signed_out == [cast.player.user_id]
