"""The short code that signs in a home-screen app."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from bloodink_site.accounts import app_codes
from bloodink_site.accounts.models import DeviceLink
from tests.support.cast import client_for


def show_code(client):
    return re.search(r">(\w{3}-\w{3}-\w{3})<", client.post("/account/app-code/").text)[1]


def signs_in(code):
    app = Client()
    app.post("/app-code/", {"code": code})
    return app.session.get("_auth_user_id")


def test_a_code_signs_in_once_however_it_is_typed(cast):
    browser = client_for(cast.player)
    code = show_code(browser)
    assert signs_in(f" {code.lower().replace('-', ' ')}") == str(cast.player.user_id)
    assert not signs_in(code)
    assert browser.get(cast.url("menu")).status_code == 200


def test_a_code_ends_with_time_a_newer_code_or_signing_out_elsewhere(cast):
    browser = client_for(cast.player)
    first, second = show_code(browser), show_code(browser)
    assert not signs_in(first)
    DeviceLink.objects.update(expires=timezone.now())
    assert not signs_in(second)
    third = show_code(browser)
    browser.post("/account/sign-out-elsewhere/")
    assert not signs_in(third)


def test_a_code_is_no_device_link_and_so_cannot_dodge_its_limit(cast):
    code, app = show_code(client_for(cast.player)), Client()
    for key in (code, code.replace("-", "")):
        app.post(f"/device/{key}/")
    assert "_auth_user_id" not in app.session
    assert signs_in(code)


@pytest.mark.parametrize("junk", ["", "\0", "é" * 5000])
def test_a_wrong_code_is_explained(client, db, junk):
    assert "wrong, used or too old" in client.post("/app-code/", {"code": junk}).text


def test_guesses_are_limited(cast, client, stopped_clock):
    code = show_code(client_for(cast.player))
    for _ in range(app_codes.TRY_LIMIT.max_count):
        assert client.post("/app-code/", {"code": "AAA"}).status_code == 200
    assert client.post("/app-code/", {"code": code}).status_code == 429


def test_the_manifest_is_standalone_and_the_same_for_everyone(cast, client):
    manifest = client_for(cast.player).get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert manifest == client.get("/manifest.webmanifest").json()
