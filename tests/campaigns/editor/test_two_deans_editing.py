"""A form of the pack's editor is sent after the pack has moved on, or is sent twice."""

from io import BytesIO

import pytest

from campaigns.editor import actions as editor_actions
from rules import packs
from tests.campaigns.editor.test_pack_editor import copies, whole
from tests.packs import INK
from tests.support.cast import client_for
from tests.support.forms import Form


class Editor:
    """One Dean's browser. The other Dean's changes are made as actions."""

    def __init__(self, cast):
        self.cast, self.browser = cast, client_for(cast.dean)

    def open(self, route, **asked):
        return Form(self.browser.get(self.cast.url(route), asked)).fields

    def entry(self, section, name=""):
        return self.open("write_entry", section=section, entry=name, will_run="on")

    def send(self, route, fields):
        return self.browser.post(self.cast.url(route), fields, follow=True)


@pytest.fixture
def editor(cast):
    add(cast, "Hasty: Runs\nSlow: Walks")
    return Editor(cast)


def add(cast, outline, section="flaws", replace=False):
    editor_actions.paste_outline(cast.dean, section, outline, replace=replace, together=False)


def flaws(cast):
    return {each.name: each.note for each in whole(cast).flaws}


def test_fields_that_only_one_dean_changed_both_stand(cast, editor):
    form = editor.entry("occultist-tree", "Evil Eye")
    editor_actions.write_entry(
        cast.dean, "occultist-tree", "Evil Eye", {"name": "Glare", "cost.rest": 3}
    )
    editor.send("write_entry", form | {"text": "Mine."})
    [node] = (n for n in whole(cast).scholar_class("occultist").pigmentations if n.text == "Mine.")
    assert (node.key, node.name, node.cost.rest) == ("evil-eye", "Glare", 3)


def test_an_entry_with_no_key_is_followed_through_a_rename(cast, editor):
    name = whole(cast).misspells[1].name
    form = editor.entry("misspells", name)
    editor_actions.write_entry(cast.dean, "misspells", name, {"name": "Theirs"})
    editor.send("write_entry", form | {"text": "Mine."})
    assert (whole(cast).misspells[1].name, whole(cast).misspells[1].text) == ("Theirs", "Mine.")


def test_a_new_entry_that_takes_the_old_name_is_left_alone(cast, editor):
    form = editor.entry("flaws", "Hasty")
    editor_actions.write_entry(cast.dean, "flaws", "Hasty", {"name": "Rash"})
    add(cast, "Hasty: Another")
    editor.send("write_entry", form | {"note": "Mine"})
    assert (flaws(cast)["Rash"], flaws(cast)["Hasty"]) == ("Mine", "Another")


def test_a_clash_shows_both_values_and_is_settled_by_saving_again(cast, editor):
    form = editor.entry("flaws", "Hasty")
    editor_actions.write_entry(cast.dean, "flaws", "Hasty", {"name": "Rash", "note": "<i>Theirs"})
    page = editor.send("write_entry", form | {"note": "Mine"})
    again = Form(page).fields
    assert (page.status_code, "&lt;i&gt;Theirs" in page.text) == (422, True)
    assert (again["name"], again["note"], flaws(cast)["Rash"]) == (["Rash"], ["Mine"], "<i>Theirs")
    editor.send("write_entry", again)
    assert flaws(cast)["Rash"] == "Mine"


def test_a_form_that_is_refused_for_a_mistake_has_still_not_seen_the_change(cast, editor):
    form = editor.entry("flaws", "Hasty")
    editor_actions.write_entry(cast.dean, "flaws", "Hasty", {"note": "Theirs"})
    again = Form(editor.send("write_entry", form | {"name": "Slow"})).fields
    editor.send("write_entry", again | {"name": "Rash"})
    assert flaws(cast)["Rash"] == "Theirs"


def test_taking_a_power_away_clashes_with_a_change_within_it(cast, editor):
    add(cast, "Wick [+1 Search]", "scribe-tree")
    form = editor.entry("scribe-tree", "Wick")
    add(cast, "Wick [+1 Stealth]", "scribe-tree")
    page = editor.send("write_entry", form | {"power.kind": "note"})
    assert (page.status_code, "<span>Stealth</span>" in page.text) == (422, True)


def test_a_form_older_than_every_kept_version_asks_about_each_difference(cast, editor, monkeypatch):
    monkeypatch.setattr(packs, "VERSIONS_KEPT", 2)
    form = editor.entry("flaws", "Hasty")
    for note in ("One", "Two"):
        editor_actions.write_entry(cast.dean, "flaws", "Hasty", {"note": note})
    page = editor.send("write_entry", form)
    assert ("<span>Two</span>" in page.text, flaws(cast)["Hasty"]) == (True, "Two")


def test_typing_outlasts_the_removal_of_its_entry_or_its_whole_section(cast, editor):
    mystery = whole(cast).mysteries[0]
    flaw, person = editor.entry("flaws", "Hasty"), editor.entry(f"people-of-{mystery.key}")
    editor_actions.remove_entry(cast.dean, "flaws", "Hasty")
    editor_actions.remove_entry(cast.dean, "mysteries", mystery.title)
    page = editor.send("write_entry", person | {"name": "The Verger"})
    assert (page.status_code, Form(page).fields["name"]) == (422, ["The Verger"])
    editor.send("write_entry", Form(editor.send("write_entry", flaw | {"note": "Mine"})).fields)
    assert flaws(cast)["Hasty"] == "Mine"


def test_a_form_with_no_version_acts_on_the_pack_as_it_is(cast, editor):
    editor.send(
        "write_entry", {"section": "flaws", "entry": "Hasty", "name": "Rash", "note": "Old"}
    )
    editor.send("remove_entry", {"section": "flaws", "entry": "Slow"})
    assert (flaws(cast)["Rash"], "Slow" in flaws(cast)) == ("Old", False)


def test_the_lists_of_blood_and_salt_merge_too(ship):
    editor = Editor(ship)
    form = editor.entry("about-1")
    editor_actions.write_entry(ship.dean, "about-1", "", {"title": "Theirs"})
    editor.send("write_entry", form | {"question": "Mine?"})
    assert (whole(ship).lists[0].title, whole(ship).lists[0].question) == ("Theirs", "Mine?")


def sweeping(cast):
    """Each would undo a change to Hasty."""
    return {
        "remove_entry": {"entry": "Hasty"},
        "paste_outline": {"outline": "Hasty: Mine"},
        "upload_pack": {"section": "pack", "file": BytesIO(INK)},
        "restore_pack": {"version": copies(cast).first().pk},
    }


@pytest.mark.parametrize("route", ["remove_entry", "paste_outline", "upload_pack", "restore_pack"])
def test_nothing_undoes_an_unseen_change_until_it_is_sent_again(cast, editor, route):
    form = {"section": "flaws", "pack_version": packs.version_of(cast.table)}
    editor_actions.write_entry(cast.dean, "flaws", "Hasty", {"note": "Theirs"})
    page = editor.send(route, form | sweeping(cast)[route])
    assert (page.status_code, "Flaws › Hasty" in page.text) == (422, True)
    assert flaws(cast)["Hasty"] == "Theirs"
    form["pack_version"] = Form(page).fields["pack_version"][0]
    editor.send(route, form | sweeping(cast)[route])
    assert flaws(cast).get("Hasty") != "Theirs"


@pytest.mark.parametrize(
    ("theirs", "named"),
    [("Hasty\nSlow\nLoud", "Flaws › Loud"), ("Hasty", "Flaws › Slow"), ("Slow\nHasty", "order of")],
)
def test_replacing_a_list_asks_about_what_was_added_removed_or_moved(cast, editor, theirs, named):
    add(cast, "Hasty\nSlow", replace=True)
    form = editor.open("paste_outline", section="flaws")
    add(cast, theirs, replace=True)
    page = editor.send("paste_outline", form | {"outline": "Hasty\nSlow\nVain", "how": "replace"})
    assert (page.status_code, named in page.text) == (422, True)
    assert Form(page).fields["outline"] == ["Hasty\nSlow\nVain"]


def test_changes_to_different_entries_ask_nothing(cast, editor):
    paste, slow = editor.open("paste_outline", section="flaws"), editor.entry("flaws", "Slow")
    editor_actions.write_entry(cast.dean, "flaws", "Hasty", {"name": "Rash", "note": "Theirs"})
    editor.send("paste_outline", paste | {"outline": "Loud: Mine"})
    editor.send("remove_entry", slow)
    editor.send("hide_entry", slow | {"entry": "Hasty"})
    assert [(each.name, each.note, each.hidden) for each in whole(cast).flaws[-2:]] == [
        ("Rash", "Theirs", True),
        ("Loud", "Mine", False),
    ]


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("write_entry", {"name": "Loud"}),
        ("write_entry", {"entry": "Hasty", "name": "Rash", "note": "Two  spaces"}),
        ("hide_entry", {"entry": "Hasty"}),
        *(
            (route, {})
            for route in ("remove_entry", "paste_outline", "upload_pack", "restore_pack")
        ),
    ],
)
def test_a_form_that_is_sent_twice_acts_once(cast, editor, route, fields):
    form = {"section": "flaws", "pack_version": packs.version_of(cast.table)}
    for _ in range(2):
        page = editor.send(route, form | (fields or sweeping(cast)[route]))
    assert ("done already" in page.text, copies(cast).count()) == (True, 3)


def test_undo_is_not_offered_once_another_change_has_come_in(cast, editor):
    url, asked = cast.url("hide_entry"), {"section": "flaws", "entry": "Hasty"}
    editor.browser.post(url, asked)
    add(cast, "Loud")
    assert " Undo<" not in editor.browser.get(cast.url("content"), asked).text
    assert " Undo<" in editor.browser.post(f"{url}?show", asked, follow=True).text
