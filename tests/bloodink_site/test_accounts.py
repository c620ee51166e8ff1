import re

import pytest
from django.test import Client

from bloodink_site.accounts.models import User
from tests.support.cast import client_for

PASSWORD = {"username": "Dee", "password": "drowned provost"}


def is_dean(cast, client):
    return client.get(cast.url("table")).status_code == 200


def recovery_code(client):
    return re.search(r"(\w{4}-){4}\w{4}", client.get("/account/recovery-code/").text)[0]


def test_adding_a_password_signs_nobody_out_but_changing_it_does(cast):
    laptop, phone = client_for(cast.dean), client_for(cast.dean)
    laptop.post("/account/", PASSWORD)
    assert (is_dean(cast, laptop), is_dean(cast, phone)) == (True, True)
    laptop.post("/account/", PASSWORD | {"password": "another secret"})
    assert (is_dean(cast, laptop), is_dean(cast, phone)) == (True, False)


def test_signing_in_ignores_the_case_of_a_username(cast, client):
    client_for(cast.dean).post("/account/", PASSWORD)
    client.post("/sign-in/", PASSWORD | {"username": " DEE"})
    assert is_dean(cast, client)


@pytest.mark.parametrize(
    ("data", "message"),
    [({"username": "dEE"}, "already has that username"), ({"password": "short"}, "too short")],
)
def test_a_bad_username_or_password_is_named_beside_its_field(cast, data, message):
    client_for(cast.dean).post("/account/", PASSWORD)
    page = client_for(cast.player).post("/account/", PASSWORD | {"username": "pat"} | data).text
    assert re.search(f"<field-problem[^>]*>[^<]*{message}", page)


def test_guessing_a_password_is_throttled(cast, client):
    client_for(cast.dean).post("/account/", PASSWORD)
    for attempt in range(10):
        client.post("/sign-in/", {"username": ["dee", "DEE"][attempt % 2], "password": "wrong"})
    assert client.post("/sign-in/", PASSWORD).status_code == 429
    assert not is_dean(cast, client)


def test_the_recovery_code_works_as_typed_until_a_password_replaces_it(cast, client):
    dean = client_for(cast.dean)
    code = recovery_code(dean)
    assert code not in dean.get("/account/").text
    assert code.replace("-", "") not in str(list(User.objects.values())).replace("-", "")
    client.post("/recover/", {"code": code.lower().replace("-", " ").replace("o", "0")})
    assert is_dean(cast, client)
    dean.post("/account/", PASSWORD)
    for dead in (code, "-"):
        assert "No account has that code" in Client().post("/recover/", {"code": dead}).text


def test_the_recovery_code_that_is_shown_works_after_a_change_of_key(cast, client, settings):
    settings.SECRET_KEY = "another key"
    client.post("/recover/", {"code": recovery_code(client_for(cast.dean))})
    assert is_dean(cast, client)


def test_another_device_link_is_spent_once_by_its_button(cast, client):
    laptop = client_for(cast.dean)
    link = re.search(r'(/device/[\w-]+/)"', laptop.post("/account/another-device/").text)[1]
    client.get(link)
    assert not is_dean(cast, client)
    client.post(link)
    assert (is_dean(cast, client), is_dean(cast, laptop)) == (True, True)
    assert Client().post(link).status_code == 404


def test_signing_out_other_devices_also_replaces_the_recovery_code(cast):
    laptop, phone = client_for(cast.dean), client_for(cast.dean)
    code = recovery_code(phone)
    laptop.post("/account/sign-out-elsewhere/")
    assert (is_dean(cast, laptop), is_dean(cast, phone)) == (True, False)
    assert recovery_code(laptop) != code


def test_playing_renews_the_cookie(cast):
    cookie = client_for(cast.dean).get(cast.url("table")).cookies["bloodink_session"]
    assert cookie["max-age"] == 365 * 24 * 3600
