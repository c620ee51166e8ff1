"""The one-file copy: what it holds, what it must not, and how large it may grow."""

import base64
import re
from html.parser import HTMLParser
from io import BytesIO
from random import Random

import pytest
from django.urls import reverse
from PIL import Image

from bloodink_site.web.thread_pools import _pool_for
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.pictures.attachments import add_attachment
from campaigns.models import Page
from campaigns.pocket import pages, pictures
from campaigns.reference.own_rules import get_or_create_page
from campaigns.story.faces.actions import set_portrait
from rules.models import Seat
from sheets.ink.debts.actions import record_debt
from sheets.ink.house_rules.actions import set_switch
from tests.support.cast import client_for, in_private, picture
from tests.support.setups import full_sheets
from tests.support.setups.chronicle_pages import HANDOUT, NOTE, PERSON, PLACE, file_page, jot, write

SECRET = "zqxsecret"


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.addresses = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.addresses += [value for name, value in attributes if name in ("href", "src")]


def copy_for(seat):
    response = client_for(seat).get(f"/c/{seat.table.uid}/pocket/copy/")
    assert response.status_code == 200
    assert re.fullmatch(r'attachment; filename=".+\.html"', response["Content-Disposition"])
    return response.text


def assert_stands_alone(html):
    markup = Markup(html)
    assert not markup.tags & {"script", "form", "button", "iframe"}
    assert len(markup.ids) == len(set(markup.ids))
    targets = {f"#{each}" for each in markup.ids}
    assert {each for each in markup.addresses if not each.startswith("data:")} <= targets
    assert not re.search(r'url\((?!"?(data:|#))|@import|hx-(get|post)', html)


def noise():
    """A picture that does not compress."""
    file = BytesIO()
    Image.frombytes("L", (1000, 800), Random(1).randbytes(800_000)).save(file, "PNG")
    return file


def test_a_scholars_copy_holds_their_sheet_the_rules_and_what_they_know(cast):
    full_sheets.overfill_margot(cast)
    set_portrait(cast.player, cast.margot, picture((60, 60)))
    record_debt(cast.other_player, cast.corvin, cast.margot, "A borrowed skull", owes=True)
    set_switch(cast.dean, "passives", "every")
    write(cast.dean, get_or_create_page(cast.dean), "No dice on the floor.")
    porter = jot(cast.player, PERSON, "The Porter", "He limps.")
    jot(cast.player, NOTE, "Suspicions", "It was [[The Porter]]. ![[The Porter]]", private=True)
    file_page(cast, "The flood", kind=Page.Kind.RECAP, session=2, text="The cellar filled.")
    file_page(cast, "The fire", kind=Page.Kind.RECAP, session=1, text="The attic burned.")

    html = copy_for(cast.player)

    assert_stands_alone(html)
    for words in (
        f"sheet-{cast.margot}",
        "A borrowed skull",
        "No dice on the floor.",
        "Changed by the Dean",
    ):
        assert words in html
    assert html.count(f'<a href="#page-{porter.uid}">The Porter</a>') == 2
    assert html.index("The cellar filled.") < html.index("The attic burned.")
    assert '<image href="data:image/webp' in html
    assert f"sheet-{cast.corvin}" not in html


def test_a_sailors_copy_stands_alone(ship):
    full_sheets.overfill_maren(ship)
    html = copy_for(ship.player)
    assert_stands_alone(html)
    assert f'id="sheet-{ship.maren}"' in html
    assert "BLOODSALT" in html
    assert "Serendipity" not in html


@pytest.fixture
def secrets(cast):
    """What only the Dean, the other player or Margot's player knows."""
    prep = jot(cast.dean, NOTE, f"{SECRET} plot", f"{SECRET} prep")
    Page.objects.filter(pk=prep.pk).update(hidden=True)
    chronicle.set_picture(cast.dean, prep.uid, picture((30, 20)))
    lodge = jot(cast.player, PLACE, "The lodge", f"See [[{SECRET} plot|the door]].")
    write(cast.dean, lodge.sealed, f"{SECRET} sealed")
    for seat in (cast.dean, cast.other_player):
        jot(seat, NOTE, f"{SECRET} of {seat.name}", f"{SECRET} private", private=True)
    for seat, words in ((cast.other_player, SECRET), (cast.player, "For Margot alone")):
        reveals.reveal_page(cast.dean, jot(cast.dean, HANDOUT, words, words).uid, seat.uid)
    jot(cast.player, NOTE, "Diary", "Margot’s own thought", private=True)
    return SECRET, cast.campaign.invite_key, cast.campaign.screen_key, "image/webp"


def test_it_holds_nothing_that_the_seat_may_not_see(cast, secrets):
    html = copy_for(cast.player)
    assert [each for each in secrets if each in html] == []
    assert all(each in html for each in ("the door", "For Margot alone", "Margot’s own thought"))


def test_a_deans_holds_only_what_the_whole_table_knows_even_on_a_private_screen(cast, secrets):
    html = copy_for(in_private(cast.dean))
    private = ("For Margot alone", "Margot’s own thought", 'class="sheet"')
    assert [each for each in (*secrets, *private) if each in html] == []
    assert "The lodge" in html


def test_someone_making_a_scholar_alone_gets_their_sheet(client, db):
    client.post(reverse("alone"), {"name": "Ada"})
    html = copy_for(Seat.objects.get(role=Seat.Role.DEAN))
    assert_stands_alone(html)
    assert 'class="sheet"' in html


def test_users_text_stays_text(cast):
    markup = '<script>x</script><!-- offline --><img class="inline-picture" src="/a/b/" alt="">'
    jot(cast.player, NOTE, "</h4><iframe>", markup)
    Seat.objects.filter(pk=cast.player.pk).update(name="<form>")
    html = copy_for(cast.player)
    assert_stands_alone(html)
    assert html.count("<!-- offline -->") == 1


@pytest.mark.slow
def test_a_large_picture_is_shrunk(cast):
    chronicle.set_picture(cast.player, jot(cast.player, PLACE, "The fen").uid, noise())
    [encoded] = re.findall(r'data:image/webp;base64,([^"]+)', copy_for(cast.player))
    assert Image.open(BytesIO(base64.b64decode(encoded))).size == (720, 576)


@pytest.mark.parametrize("limit", ["MAX_PICTURES", "MAX_PICTURE_CHARACTERS"])
def test_pictures_past_the_budget_are_named(cast, monkeypatch, limit):
    page = jot(cast.player, PLACE, "The fen")
    markdown = add_attachment(cast.player, page.uid, picture((30, 20)), "reeds.jpg")
    write(cast.player, page, markdown.replace("]]", "|Reeds]] ") * 3)
    addresses = re.findall(r'data:image/webp[^"]+', copy_for(cast.player))
    assert len(addresses) == 3

    monkeypatch.setattr(pictures, limit, 1 if limit == "MAX_PICTURES" else len(addresses[0]))
    html = copy_for(cast.player)
    assert_stands_alone(html)
    assert (html.count("data:image/webp"), html.count("[Reeds]")) == (1, 2)
    assert "2 pictures are left out" in html


def test_pages_past_the_budget_are_named_or_counted_and_private_notes_come_first(cast, monkeypatch):
    Page.objects.filter(table=cast.table).update(removed=True)
    jot(cast.player, NOTE, "Diary", "Ask [[Oldest]] and [[Newest]].", private=True)
    for title in ("Oldest", "Newest"):
        jot(cast.player, PLACE, title, f"{title} words")
    monkeypatch.setattr(pages, "MAX_PAGES", 2)
    monkeypatch.setattr(pages, "MAX_TEXT_CHARACTERS", 10)
    html = copy_for(cast.player)
    assert_stands_alone(html)
    assert 'Ask <span class="name">Oldest</span> and <a href="#page-' in html
    assert "Newest words" not in html
    assert "no room for the text of 1 page." in html
    assert "The Chronicle has 1 more page." in html


def test_it_is_made_in_the_export_pool(cast):
    assert _pool_for("GET", cast.url("pocket_copy")) == "export"
