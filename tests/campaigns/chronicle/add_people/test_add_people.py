"""Several people are added in one form, all of them or none."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bloodink_site.web import request_bodies, thread_pools
from campaigns.chronicle import actions as chronicle
from campaigns.models import Page, Picture
from rules import pictures
from tests.support.cast import client_for, picture
from tests.support.setups.chronicle_pages import PERSON, entry_titles, jot, text_of

PEOPLE = Page.objects.filter(kind=PERSON)


def portrait(name="face.jpg", content=None):
    return SimpleUploadedFile(name, picture((30, 20)).read() if content is None else content)


def send(cast, seat, *people, **headers):
    data = {
        f"{field}-{row}": value
        for row, person in enumerate(people, 1)
        for field, value in zip(("name", "line", "picture"), person, strict=False)
    }
    return client_for(seat).post(cast.url("add_people"), data, headers=headers)


def test_a_player_adds_eight_people_with_portraits_in_one_action(cast):
    revision, names = cast.revision, [f"Porter {number}" for number in range(8)]
    reply = send(cast, cast.player, *((name, f"About {name}", portrait()) for name in names))
    assert entry_titles(reply.text) == names
    assert cast.revision == revision + 1
    other = client_for(cast.other_player)
    for name, page in zip(names, PEOPLE.order_by("pk"), strict=True):
        assert (page.person.name, page.text) == (name, f"About {name}")
        assert other.get(cast.url("picture", page.uid))["Content-Type"] == "image/webp"


def test_the_deans_people_are_hidden_even_where_the_table_has_the_name(cast):
    known = jot(cast.player, PERSON, "Hale", "A porter")
    reply = send(cast, cast.dean, ("Hale", "Tall %%zqxsecret%%", portrait()), ("",), ("Ida",))
    assert "data-covers-itself" in reply.text
    hale, ida = Page.objects.filter(hidden=True).order_by("pk")
    assert (hale.text, hale.sealed.text, ida.title) == ("Tall", "zqxsecret", "Ida")
    assert (text_of(known), known.picture) == ("A porter", "")
    assert client_for(cast.player).get(cast.url("picture", hale.uid)).status_code == 404


def test_a_players_person_leaves_a_hidden_namesake_alone(cast):
    hidden = jot(cast.dean, PERSON, "Hale", "zqxsecret")
    reply = send(cast, cast.player, ("Hale", "A porter")).text
    assert "zqxsecret" not in reply
    assert "already" not in reply
    assert text_of(hidden) == "zqxsecret"


def test_someone_with_a_page_gains_what_it_lacks(cast):
    hale, ida = jot(cast.player, PERSON, "The Proctor", "Tall"), jot(cast.player, PERSON, "Ida")
    chronicle.set_picture(cast.player, ida.uid, picture((30, 20)))
    kept = Page.objects.get(pk=ida.pk).picture
    for _ in range(2):
        reply = send(cast, cast.player, ("proctor", "Polite", portrait()), ("Ida", "", portrait()))
        assert "keeps its picture" in reply.text
    assert (text_of(hale), text_of(ida), ida.picture) == ("Tall\n\nPolite", "", kept)
    assert hale.picture
    assert (PEOPLE.count(), Picture.objects.count()) == (2, 2)


def test_a_request_that_is_sent_again_adds_nobody_and_shows_the_people(cast):
    key = {"Idempotency-Key": "a" * 24}
    send(cast, cast.dean, ("Hale",), **key)
    assert entry_titles(send(cast, cast.dean, ("Ida",), **key).text) == ["Hale"]


@pytest.mark.parametrize(
    ("last", "field", "words"),
    [
        (("Ida", "", "<ida>.jpg"), "picture-2", "&lt;ida&gt;.jpg: That file is not"),
        (("", "A line"), "name-2", "Give this person a name"),
        (("the HALE",), "name-2", "in this list twice"),
        (("Ida %%spy%%",), "name-2", "can hide a"),
        (("I" * 500,), "name-2", "there is room for"),
    ],
)
def test_one_bad_row_is_named_and_nobody_is_added(cast, last, field, words):
    last = (*last[:2], *(portrait(name, b"no picture") for name in last[2:]))
    reply = send(cast, cast.dean, ("Hale", "", portrait()), last)
    assert reply.status_code == 422
    assert f'data-field="{field}"' in reply.text
    assert words in reply.text
    assert (PEOPLE.count(), Picture.objects.count()) == (0, 0)


def test_the_limits_are_stated_and_add_nobody(cast, monkeypatch):
    assert "Type a name" in send(cast, cast.player, ("",)).text
    assert "at most 20" in send(cast, cast.player, *((f"P{n}",) for n in range(21))).text
    monkeypatch.setattr(chronicle, "MAX_PAGES", 2)
    assert "at most 2 pages" in send(cast, cast.player, ("Hale",), ("Ida",)).text
    monkeypatch.setattr(pictures, "MAX_PICTURE_BYTES", 10)
    reply = send(cast, cast.player, ("Hale", "", portrait()))
    assert "face.jpg: That picture is too large" in reply.text
    monkeypatch.setattr(pictures, "TIMEOUT_SECONDS", -1)
    assert "take too long" in send(cast, cast.player, ("Hale", "", portrait())).text
    assert not PEOPLE.exists()


def test_the_form_has_room_for_its_pictures_and_waits_in_their_pool(cast):
    path = cast.url("add_people")
    assert request_bodies._size_limit(path) > pictures.MAX_BATCH_BYTES
    assert thread_pools._pool_for("POST", path) == "picture"
