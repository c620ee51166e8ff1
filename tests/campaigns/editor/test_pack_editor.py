"""The Dean's editor of the pack."""

import re
import sqlite3
from html import unescape
from io import BytesIO

import pytest
from django.db import OperationalError, connection

from campaigns.editor import actions as editor
from rules import packs
from rules.engine.refusal import Refusal
from rules.log.recording import recording
from rules.models import Card, PackVersion
from rules.packs.editing import PackDraft, name_of
from rules.packs.files import write_pack
from rules.packs.ink import loading
from rules.packs.ink.schema import Pack
from rules.packs.outline.lines import OutlineError
from rules.rate_limits import RateLimit
from sheets.ink.pigmentations import actions as pigmentations
from sheets.models import BestiaryFoe, Flaw, Foe, Scholar, Talent
from tests.packs import INK, SALT
from tests.support.cast import client_for
from tests.support.forms import Form


def whole(cast):
    return packs.whole_pack_of(cast.table)


def copies(cast):
    return PackVersion.objects.filter(table=cast.table).order_by("pk")


@pytest.mark.parametrize("game", ["cast", "ship"])
@pytest.mark.slow
def test_every_section_opens_and_saving_an_entry_untouched_changes_nothing(request, db, game):
    cast = request.getfixturevalue(game)
    dean, draft, before = client_for(cast.dean), PackDraft(whole(cast)), cast.revision
    # The other Classes are laid out as the first is.
    chapters = whole(cast).chapters()
    for chapter in (each for each in chapters if not each.picture or each.key == "bloodbound"):
        assert (
            dean.get(cast.url("content"), {"section": chapter.sections[0].key}).status_code == 200
        )
        for section in chapter.sections:
            for entry in draft.entries(section)[-1:]:
                asked = {"section": section.key, "entry": name_of(entry), "will_run": "on"}
                fields = Form(dean.get(cast.url("write_entry"), asked)).fields
                assert dean.post(cast.url("write_entry"), fields).status_code == 302
    assert cast.revision == before


def test_an_entry_is_added_then_renamed_under_the_same_key(cast):
    dean, url = client_for(cast.dean), cast.url("write_entry")
    blank = Form(dean.get(url, {"section": "foes"})).fields
    dean.post(url, blank | {"name": "<b>No</b>", "figures.damage_dice": "2D6"})
    page = dean.get(cast.url("content"), {"section": "foes"}).text
    assert ("&lt;b&gt;No" in page, "<b>No" in page) == (True, False)
    editor.write_entry(cast.dean, "foes", "<b>No</b>", {"name": "Yes"})
    foe = whole(cast).foes[-1]
    assert (foe.key, foe.name, foe.figures.damage_dice) == ("b-no-b", "Yes", (6, 6))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cost.rest": "lots"}, "“lots” is not a whole number"),
        ({"needs": "evil-eye"}, "go round in a circle"),
        ({"name": "Evil Eye"}, "in this list twice"),
        ({"name": ""}, "This is missing"),
        ({"entry": "Gone"}, "renamed or removed meanwhile"),
    ],
)
def test_a_refused_entry_keeps_what_was_typed(cast, change, reason):
    dean, url = client_for(cast.dean), cast.url("write_entry")
    fields = Form(dean.get(url, {"section": "occultist-tree", "entry": "Marginalia"})).fields
    page = dean.post(url, fields | {"text": "Hard-won words"} | change)
    assert (page.status_code, reason in page.text) == (422, True)
    assert Form(page).fields["text"] == ["Hard-won words"]
    assert copies(cast).count() == 1


def test_a_paste_is_previewed_then_taken_whole_or_not_at_all(cast):
    dean, url = client_for(cast.dean), cast.url("paste_outline")
    outline = "\nScribe\n\tQuill\nSeeker\n\tScent"
    asked = {"section": "scribe-tree", "how": "replace", "outline": outline}
    assert "Leaving the pack" in dean.post(url, asked | {"preview": ""}).text
    refused = dean.post(url, asked | {"outline": f"{outline} [needs Nose]"})
    assert "<pre>Scent [needs Nose]</pre>" in refused.text
    assert Form(refused).fields["outline"] == [f"{outline} [needs Nose]"]
    assert copies(cast).count() == 1
    dean.post(url, asked)
    assert [each.pigmentations[0].name for each in whole(cast).classes[-2:]] == ["Quill", "Scent"]


def test_the_pasted_line_at_fault_is_shown_whatever_the_refusal_says(cast, monkeypatch):
    def refuse(*_, **__):
        error = OutlineError(2, "")
        error.reason = "La deuxième ligne est mauvaise."
        raise error

    monkeypatch.setattr(PackDraft, "paste", refuse)
    asked = {"section": "flaws", "outline": "Vain\nSlow\nRash"}
    assert "<pre>Slow</pre>" in client_for(cast.dean).post(cast.url("paste_outline"), asked).text


def test_nothing_goes_on_naming_what_is_removed(cast):
    editor.remove_entry(cast.dean, "occultist-tree", "Night Reading")
    editor.remove_entry(cast.dean, "foes", "Walking Blot")
    editor.paste_outline(cast.dean, "weapon_families", "Blades", replace=True, together=False)
    pack = whole(cast)
    needs = {each.key: each.needs for each in pack.scholar_class("occultist").pigmentations}
    assert (needs["evil-eye"], pack.mysteries[0].fight.foes) == (("marginalia",), ("empty-gown",))
    assert [each.family for each in pack.classes[0].equipment[0]] == ["blades", "", ""]


def test_a_pack_goes_to_another_campaign_only_as_a_file(cast):
    editor.write_entry(cast.dean, "pack", "", {"name": 'Ours"\n/é'})
    assert loading.pack_of(cast.stranger.table).name == "Starter pack"
    with pytest.raises(Refusal, match="no longer among"):
        editor.restore_pack(cast.stranger, copies(cast).last().pk)
    file = client_for(cast.dean).get(cast.url("download_pack"))
    assert file["Content-Disposition"].endswith("ours-%C3%A9.yaml")
    editor.upload_pack(cast.stranger, file.content)
    assert packs.whole_pack_of(cast.stranger.table) == whole(cast)


@pytest.mark.parametrize(
    ("data", "reason"),
    [(SALT, "is for Blood &amp; Salt"), (INK[:900], "cut off")],
    ids=["salt", "cut"],
)
def test_a_refused_upload_changes_nothing(cast, data, reason):
    page = client_for(cast.dean).post(cast.url("upload_pack"), {"file": BytesIO(data)})
    assert (page.status_code, reason in page.text, copies(cast).count()) == (422, True, 1)


def test_an_earlier_version_or_the_starter_pack_comes_back(cast):
    dean = client_for(cast.dean)
    editor.hide_entry(cast.dean, "occultist", "", hidden=True)
    edited, version = whole(cast), copies(cast).last().pk
    editor.upload_pack(cast.dean, INK)
    assert "The Occultist is hidden" in dean.get(cast.url("content")).text
    dean.post(cast.url("restore_pack"), {"version": version})
    assert whole(cast) == edited
    dean.post(cast.url("restore_pack"))
    assert whole(cast).model_dump() == loading.starter().model_dump()


def test_a_run_of_changes_is_one_sealed_note(cast):
    for name in ("Zeugma", "Zither"):
        editor.write_entry(cast.dean, "foes", "", {"name": name})
    [card] = Card.objects.filter(table=cast.table, sealed=True)
    peeked = client_for(cast.dean).get(cast.url("peek", card.uid)).text
    assert ("Zeugma" in peeked, "Zither" in peeked) == (True, True)
    assert "Zeugma" not in client_for(cast.player).get(cast.url("door"), follow=True).text


def test_changes_gather_on_their_own_note_whatever_its_title(cast, monkeypatch):
    with recording(cast.dean) as action:
        action.sealed_note(editor.TITLE, "Other prep")
    editor.write_entry(cast.dean, "foes", "", {"name": "Zeugma"})
    monkeypatch.setattr(editor, "TITLE", "Le contenu change")
    editor.write_entry(cast.dean, "foes", "", {"name": "Zither"})
    cards = Card.objects.filter(table=cast.table, sealed=True).order_by("position")
    assert [len(card.state["details"]) for card in cards] == [1, 2]


def test_a_pack_cannot_grow_too_large_to_upload(cast, monkeypatch):
    monkeypatch.setattr("rules.packs.files.MAX_BYTES", 1000)
    with pytest.raises(Refusal, match="past its limit"):
        editor.write_entry(cast.dean, "foes", "", {"name": "One more"})


def test_an_upload_names_the_lists_that_it_empties(cast):
    pack = whole(cast).model_dump(mode="json", exclude={"flaws": True, "classes": {0}})
    pack["classes"][0]["skills"] = []
    data = write_pack(Pack.model_validate(pack)).encode()
    page = client_for(cast.dean).post(cast.url("upload_pack"), {"file": BytesIO(data)}, follow=True)
    assert "It leaves these empty: Flaws; Crafter Skills; Bloodbound." in page.text
    again = data.replace(b"Starter pack", b"Ours")
    assert editor.upload_pack(cast.dean, again) == "“Ours” is uploaded"


def test_a_paste_in_one_go_adds_unless_told_to_replace(cast):
    dean, before = client_for(cast.dean), whole(cast).scholar_class("scribe").pigmentations
    links = re.findall(r'href="([^"]*together)"', dean.get(cast.url("content")).text)
    forms = [Form(dean.get(unescape(link))).fields for link in links]
    assert {tuple(each["how"]) for each in forms} == {("add",)}
    dean.post(cast.url("paste_outline"), forms[0] | {"outline": "Scribe\n  Quill"})
    assert whole(cast).scholar_class("scribe").pigmentations[:-1] == before


def test_a_paste_is_read_before_the_lock_and_keeps_a_change_made_meanwhile(cast, monkeypatch):
    read, depths, unlocked = PackDraft.paste, [], len(connection.atomic_blocks)

    def overtaken(*arguments, **how):
        depths.append(len(connection.atomic_blocks) - unlocked)
        if len(depths) == 2:
            editor.write_entry(cast.dean, "flaws", "", {"name": "Hasty"})
        return read(*arguments, **how)

    monkeypatch.setattr(PackDraft, "paste", overtaken)
    editor.paste_outline(cast.dean, "flaws", "Vain", replace=True, together=False)
    assert depths == [0]
    editor.paste_outline(cast.dean, "flaws", "Slow", replace=False, together=False)
    assert [each.name for each in whole(cast).flaws] == ["Vain", "Hasty", "Slow"]


def fill_the_disk(*_):
    cause = sqlite3.OperationalError("database or disk is full")
    cause.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError from cause


@pytest.mark.parametrize(
    ("route", "field"), [("write_entry", "name"), ("paste_outline", "outline")]
)
@pytest.mark.parametrize(
    ("target", "fault", "status", "reason"),
    [
        ("rules.rate_limits.ACTION_LIMIT", RateLimit("acting", 0, 60), 429, "too many changes"),
        ("rules.packs.install", fill_the_disk, 507, "disk is full"),
    ],
)
def test_typing_outlasts_a_server_that_cannot_save(
    cast, monkeypatch, route, field, target, fault, status, reason
):
    monkeypatch.setattr(target, fault)
    page = client_for(cast.dean).post(cast.url(route), {"section": "flaws", field: "Hard-won"})
    assert (page.status_code, reason in page.text, copies(cast).count()) == (status, True, 1)
    assert Form(page).fields[field] == ["Hard-won"]


def test_a_long_description_fits_every_copy_that_is_made_of_it(cast):
    words = "Ink. " * 199 + "Blot."
    for section in ("backgrounds", "flaws", "occultist-tree", "foes"):
        editor.paste_outline(cast.dean, section, f"Long: {words}", replace=False, together=False)
    with pytest.raises(Refusal, match="1001 characters, and there is room for 1000"):
        editor.write_entry(cast.dean, "flaws", "Long", {"note": f"{words}."})
    cast.choose("class", "occultist")
    pigmentations.take_pigmentation(cast.dean, cast.margot, "long", ruling=True)
    assert Talent.objects.get(key="long").note == words
    # SQLite would take any length, and PostgreSQL would not.
    columns = {Scholar: "background_feature", Flaw: "note", Talent: "note", Foe: "about"}
    for model, name in (columns | {BestiaryFoe: "about"}).items():
        model._meta.get_field(name).run_validators(words)


def test_the_preview_marks_each_line_that_is_joined_left_out_or_only_words(cast):
    outline = (
        "# The tree\n• Wick: It smoulders in the dark, and\n"
        "never goes out. [+1 Search,\n1 Stress]\n"
        "• Flare: Hot. Requires a free hand.\n• Spark (+1 Search, if it is dark)"
    )
    asked = {"section": "scribe-tree", "outline": outline, "preview": ""}
    page = client_for(cast.dean).post(cast.url("paste_outline"), asked).text
    assert re.findall(r"Line (\d) joined</em> ([^<]*)", page) == [
        ("3", "never goes out. [+1 Search,"),
        ("4", "1 Stress]"),
    ]
    assert re.findall(r"Only words</em> “(.*?)”", page) == [
        "a free hand",
        "+1 Search, if it is dark",
    ]
    assert "Line 1, “The tree”, is taken as a title" in page


def test_fewer_versions_are_kept_of_a_large_pack(cast, monkeypatch):
    size = len(copies(cast).get().content)
    for room, kept in ((10, 2), (10, 3), (3.5, 3), (0, 2)):
        monkeypatch.setattr(packs, "CHARACTERS_KEPT", room * size)
        editor.write_entry(cast.dean, "flaws", "", {"name": f"Number {cast.revision}"})
        assert copies(cast).count() == kept


def test_a_very_long_chapter_shows_one_section_at_a_time(cast, monkeypatch):
    monkeypatch.setattr("campaigns.editor.views.MAX_LISTED_ENTRIES", 5)
    page = client_for(cast.dean).get(cast.url("content"), {"section": "occultist-skills"}).text
    assert re.findall(r'<section aria-label="(.*?)"', page) == ["Occultist Skills"]
    assert f'href="{cast.url("content")}?section=occultist-tree"' in page
