"""The theme that the server draws a page in, from the browser's cookie."""

import re

import pytest
from django.test import Client

from campaigns.theme import COOKIE
from tests.support.cast import client_for

FOLLOWS_THE_SYSTEM = "screen and (prefers-color-scheme: light)"
NAVIGATING = {"Accept": "text/html,application/xhtml+xml"}


def light_media(page):
    """Of the light stylesheet, and of the light colour for the browser's toolbars."""
    return re.findall(r'media="([^"]*)" data-light>', page.text)


def ticked(page):
    return re.findall(r'name="theme" value="(\w+)"[^>]* checked', page.text)


@pytest.mark.parametrize(
    ("cookie", "media", "choice"),
    [
        ("", FOLLOWS_THE_SYSTEM, "system"),
        ("light", "screen", "light"),
        ("dark", "not all", "dark"),
        ("<mauve>", FOLLOWS_THE_SYSTEM, "system"),
    ],
)
def test_pages_and_switches_follow_the_cookie(cast, cookie, media, choice):
    stranger, player = Client(), client_for(cast.player)
    stranger.cookies[COOKIE] = player.cookies[COOKIE] = cookie
    front = stranger.get("/")
    for page in (front, stranger.get("/nowhere/"), player.get(cast.url("door"), follow=True)):
        assert light_media(page) == [media, media]
    assert ticked(front) == ticked(player.get(cast.url("menu"))) == [choice]


def test_the_tv_stays_dark(cast):
    tv = Client()
    tv.cookies[COOKIE] = "light"
    page = tv.get(f"/tv/{cast.campaign.screen_key}/", follow=True)
    assert '<meta name="color-scheme" content="dark">' in page.text
    assert light_media(page) == []


def test_only_opening_a_page_renews_a_choice(db):
    visitor = Client()
    assert COOKIE not in visitor.get("/", headers=NAVIGATING).cookies
    visitor.cookies[COOKIE] = "dark"
    assert COOKIE not in visitor.get("/", headers={"Accept": "text/html"}).cookies
    renewed = visitor.get("/", headers=NAVIGATING).cookies[COOKIE]
    assert (renewed.value, renewed["max-age"], renewed["httponly"]) == ("dark", 365 * 86400, "")
