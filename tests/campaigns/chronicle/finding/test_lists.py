"""Lists are paged, go by kind, folder or tag, and let the Dean show a label on all its pages."""

import re

import pytest

from campaigns.chronicle.finding import search_box
from campaigns.models import Page, PageSearchEntry
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import PERSON, address_of, entry_titles, file_page


def titles(cast, seat, route="shelf", **query):
    return entry_titles(client_for(seat).get(cast.url(route), query).text)


@pytest.mark.parametrize(
    ("route", "query", "fields"),
    [
        ("shelf", {"kind": "note"}, {}),
        ("shelf", {"folder": "Q & A?", "peek": "on"}, {"hidden": True}),
        ("shelf", {"tag": "c++", "peek": "on"}, {"shown": False}),
        ("prep", {"folder": "Q & A?"}, {"hidden": True}),
    ],
)
def test_a_long_list_is_paged_in_order(cast, route, query, fields):
    expected = [f"Note {number}" for number in range(65)]
    for title in reversed(expected):
        file_page(cast, title, "Q & A?", ["c++"], **fields)
    browser = client_for(cast.dean)
    parts = [browser.get(cast.url(route), query).text]
    while address := address_of(parts[-1], "Next"):
        parts.append(browser.get(address).text)
    assert [entry_titles(each) for each in parts] == [expected[:30], expected[30:60], expected[60:]]
    assert entry_titles(browser.get(address_of(parts[2], "Previous")).text) == expected[30:60]
    assert {"data-covers-itself" in each for each in parts} == {bool(fields)}


def test_deleted_pages_are_paged(cast):
    for number in range(31):
        file_page(cast, f"Note {number}", text="Words", hidden=True, removed=True)
    browser = client_for(cast.dean)
    first = browser.get(cast.url("deleted"), {"peek": "on"}).text
    second = browser.get(address_of(first, "Next")).text
    assert [each.count("/restore/") for each in (first, second)] == [30, 1]


def test_folders_and_tags_nest(cast):
    file_page(cast, "Hale", "People/Staff", ["faction/choir", "faction/bursary"], kind=PERSON)
    file_page(cast, "Roll call", "People", ["faction"])
    file_page(cast, "Peoples of the fen", "Peoples", ["factional"])
    file_page(cast, "Loose")
    for query, expected in (
        ({"by": "folder"}, ["People", "Peoples"]),
        ({"folder": "People"}, ["Staff", "Roll call"]),
        ({"folder": "People/Staff"}, ["Hale"]),
        ({"by": "folder", "folder": "People", "kind": "person"}, ["Hale"]),
        ({"by": "tag"}, ["faction", "factional"]),
        ({"tag": "faction"}, ["bursary", "choir", "Hale", "Roll call"]),
        ({"kind": "note", "tag": "faction"}, ["Roll call"]),
    ):
        assert titles(cast, cast.player, **query) == expected
    assert "2 pages" in client_for(cast.player).get(cast.url("shelf"), {"by": "tag"}).text


def test_prep_is_browsed_by_folder_tag_and_kind(cast):
    secret = {"hidden": True, "shown": False}
    file_page(cast, "Hale", "People/Staff", ["villain"], kind=PERSON, **secret)
    file_page(cast, "Plot", "Lore", ["villain"], **secret)
    file_page(cast, "Loose", **secret)
    file_page(cast, "Known", "Places", ["villain"])
    assert titles(cast, cast.dean, "prep") == ["Lore", "People", "Loose"]
    assert titles(cast, cast.dean, "prep", folder="People") == ["Staff"]
    assert titles(cast, cast.dean, "prep", tag="villain") == ["Hale", "Plot"]
    assert titles(cast, cast.dean, "prep", tag="villain", kind="note") == ["Plot"]


def test_a_pages_labels_lead_to_their_lists(cast):
    page = file_page(cast, "Hale", "Q & A", ["c++"], hidden=True, shown=False)
    browser = client_for(cast.dean)
    shown = browser.get(cast.url("page", page.uid), {"peek": "on"}).text
    for label in ("Q &amp; A", "#c++"):
        assert entry_titles(browser.get(address_of(shown, label)).text) == ["Hale"]


@pytest.mark.parametrize("by", ["folder", "tag"])
def test_the_dean_shows_a_label_on_all_its_pages_and_hides_it_again(cast, by):
    def labelled(title, path, **fields):
        file_page(cast, title, path, [path, "zqxsecret"], shown=False, **fields)

    def send(seat, do, **fields):
        data = {"by": by, by: "choir", "do": do, **fields}
        return client_for(seat).post(cast.url("show_label"), data)

    def found():
        return [each.title for each in search_box.search_chronicle(cast.player, "choir").pages]

    labelled("Hale", "choir")
    labelled("Ida", "choir")
    labelled("Vane", "choir", hidden=True)
    labelled("Joss", "choir/traitors")
    labelled("Kit", "choirboys")
    assert send(cast.player, "show").status_code != 200
    assert "show-label" not in client_for(cast.dean).get(cast.url("shelf"), {by: "choir"}).text

    revision = cast.revision
    assert re.search(r"The table can see this \w+\. ", send(cast.dean, "show").text)
    assert cast.revision == revision + 1
    assert titles(cast, cast.player, **{by: "choir"}) == ["Hale", "Ida"]
    assert titles(cast, cast.player, by=by) == ["choir"]
    assert found() == ["Ida", "Hale"]
    send(cast.dean, "show", nested="on")
    assert "traitors" in titles(cast, cast.player, **{by: "choir"})
    send(cast.dean, "hide", nested="on")
    assert (titles(cast, cast.player, by=by), found()) == ([], [])
    stored = (
        list(model.objects.order_by("pk").values_list("folder_shown", "tags"))
        for model in (Page, PageSearchEntry)
    )
    assert next(stored) == next(stored)
