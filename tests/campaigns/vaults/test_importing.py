"""An import is hidden, whole or nothing, repeatable, and can be taken back."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.labels.actions import LabelKind, set_label
from campaigns.chronicle.permissions import pages_for
from campaigns.chronicle.pictures.display import attachments_of
from campaigns.files import quota
from campaigns.models import Attachment, ImportedNote, Page, PageVersion, Picture, VaultImport
from campaigns.vaults import importing, planning, staging
from campaigns.vaults.taking_back import take_back
from rules.engine.refusal import Refusal
from tests.support.cast import client_for, picture
from tests.support.setups.campaign_files import assert_survives_export, exported, records_in
from tests.support.setups.chronicle_pages import PERSON, jot, linked_uids
from tests.support.setups.vaults import (
    hidden_titles,
    import_notes,
    import_path,
    page_titled,
    texts_of,
    write_files,
)

PNG, OTHER_PNG = (picture(size).read() for size in ((30, 20), (20, 30)))
VAULT = {
    "Zvillains/Lady Ash.md": "---\ntags: [npc, zculprit]\naliases: [Zpoisoner]\n---\n"
    "A widow of [[Zplaces/Crypt|the crypt]]. %%Zkiller ![[knife.png]]%%\n![[ash.png|100]]",
    "Zplaces/Crypt.md": "Cold.\n\nSee [her](../Zvillains/Lady%20Ash.md), and [[Zplaces/Well]].",
    "Art/ash.png": PNG,
    "Art/knife.png": OTHER_PNG,
    "Art/unused.png": PNG,
}


def found(seat, words):
    reply = client_for(seat).get(f"/c/{seat.table.uid}/chronicle/find/", {"q": words, "peek": "on"})
    return re.findall(r"/pages/(\w+)/", reply.text)


def edit(seat, title, old, new):
    page = page_titled(seat, title)
    autosave.save_text(seat, page.uid, "text", page.text.replace(old, new), seen=page.text)


def counts():
    return [model.objects.count() for model in (Page, Picture, Attachment, ImportedNote)]


def test_a_vault_arrives_hidden_with_its_links_labels_and_pictures(cast):
    report = import_notes(cast.dean, VAULT)
    figures = [report[key] for key in ("notes", "pages", "pictures", "links", "unresolved")]
    assert figures == [2, 2, 2, 3, 1]
    assert [each["path"] for each in report["skipped"]] == ["Art/unused.png"]
    ash, crypt = page_titled(cast.dean, "Lady Ash"), page_titled(cast.dean, "Crypt")
    assert (ash.kind, ash.hidden, ash.folder) == ("person", True, "Zvillains")
    assert (ash.tags, ash.aliases) == ({"npc": False, "zculprit": False}, {"Zpoisoner": False})
    assert ash.picture == attachments_of(ash)["ash.png"]
    assert (linked_uids(cast.dean, ash), linked_uids(cast.dean, crypt)) == ([crypt.uid], [ash.uid])
    assert (found(cast.dean, "zkiller"), found(cast.player, "widow")) == ([ash.uid], [])


def test_a_revealed_page_gives_a_player_no_folder_tag_alias_or_comment(cast):
    import_notes(cast.dean, VAULT)
    browser, ash = client_for(cast.player), page_titled(cast.dean, "Lady Ash")
    for page in (ash, page_titled(cast.dean, "Crypt")):
        reveals.reveal_page(cast.dean, page.uid)
        for route, query in (("page", {}), ("page", {"edit": "on"}), ("versions", {})):
            shown = browser.get(cast.url(route, page.uid), query).text
            assert not re.search("Zvillains|Zplaces|zculprit|Zpoisoner|Zkiller|knife", shown)
    knife = attachments_of(ash.sealed)["knife.png"]
    statuses = [
        browser.get(cast.url("page_image", ash.uid, each)).status_code
        for each in (ash.picture, knife)
    ]
    assert statuses == [200, 404]


def test_notes_that_share_a_name_or_have_a_long_one_keep_their_own_links(cast):
    long = "The " + "very " * 20 + "long road"
    notes = {"N/Inn.md": "North", "S/Inn.md": "South", f"{long}.md": "Road"}
    report = import_notes(cast.dean, notes | {"S/Map.md": f"[[Inn]] [[N/Inn]] [[{long}]]"})
    linked = linked_uids(cast.dean, page_titled(cast.dean, "Map"))
    assert [Page.objects.get(uid=uid).text for uid in linked] == ["South", "North", "Road"]
    assert len(report["remarks"]) == 2
    assert import_notes(cast.dean, notes)["updated"] == 0


def test_a_vaults_links_lead_to_its_own_page_and_not_to_a_public_namesake(cast):
    jot(cast.player, PERSON, "Lady Ash", "What we know")
    import_notes(cast.dean, VAULT)
    [uid] = linked_uids(cast.dean, page_titled(cast.dean, "Crypt"))
    assert Page.objects.get(uid=uid).hidden


def test_a_long_note_is_split_and_a_heading_link_finds_its_part(cast):
    rooms = "".join(f"## Room {n}\n\n{f'dark{n} ' * 100}%%trap{n}%%\n\n" for n in range(400))
    report = import_notes(cast.dean, {"Tomb.md": rooms, "Key.md": "[[Tomb#Room 399]]"})
    pages = pages_for(cast.dean, peek=True).filter(title__startswith="Tomb")
    words = " ".join(f"{page.text} {page.sealed.text}" for page in pages)
    assert set(re.findall(r"\w+", rooms)) <= set(re.findall(r"\w+", words))
    assert (report["notes"], report["pages"]) == (2, pages.count() + 1)
    assert linked_uids(cast.dean, page_titled(cast.dean, "Key")) == [pages.last().uid]


def test_a_broken_or_missing_picture_is_listed_and_the_rest_come_in(cast):
    vault = {"A.md": "![[bad.png]] ![[gone.png]] ![](https://example.org/a.png)", "bad.png": "no"}
    report = import_notes(cast.dean, vault | {"B.md": b"\0\1binary"})
    assert [each["path"] for each in report["skipped"]] == ["B.md", "bad.png", "gone.png"]
    assert (report["notes"], report["pictures"]) == (1, 0)


@pytest.mark.parametrize("error", [Refusal("No."), OSError("Disk"), KeyboardInterrupt()])
def test_an_import_that_fails_at_its_last_step_leaves_nothing(cast, monkeypatch, error):
    before = counts()

    def fail(*_):
        raise error

    monkeypatch.setattr(importing, "_add_pins", fail)
    with pytest.raises(type(error)):
        import_notes(cast.dean, VAULT)
    assert counts() == before


def test_nobody_sees_or_exports_an_import_that_is_under_way(cast):
    seen = []

    def look():
        titles = [each.get("title") for each in records_in(exported(cast.dean))]
        deleted = pages_for(cast.dean, peek=True, removed=True)
        seen.extend([*found(cast.dean, "widow"), *deleted, *hidden_titles(cast.dean)])
        seen.extend({"Crypt"} & set(titles))
        with pytest.raises(Refusal, match="under way"):
            import_notes(cast.dean, VAULT)

    import_notes(cast.dean, VAULT, pause=look)
    assert (seen, hidden_titles(cast.dean)) == ([], ["Crypt", "Lady Ash"])


def test_an_import_that_a_restart_cut_off_is_cleared_away(cast, monkeypatch):
    before = counts()
    with monkeypatch.context() as killed, pytest.raises(TypeError):  # noqa: PT012
        killed.setattr(importing, "abandon", lambda *_: None)
        killed.setattr(importing, "_show", None)
        import_notes(cast.dean, VAULT)
    assert counts() != before
    VaultImport.objects.update(at=timezone.now() - timedelta(minutes=5))
    staging.settle_stalled_imports()
    assert counts() == before


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [(planning, "MAX_PAGES", "at most"), (quota, "MAX_STORED_BYTES", "full")],
)
def test_a_vault_that_does_not_fit_is_refused_whole(cast, monkeypatch, module, limit, message):
    before = counts()
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(Refusal, match=message):
        import_notes(cast.dean, VAULT)
    assert counts() == before


def test_only_a_dean_imports(cast):
    with pytest.raises(Refusal, match="Only the Dean"):
        import_notes(cast.player, VAULT)


@pytest.mark.parametrize("name", ["Ashes", "Ashes 2027-01-01"])
def test_the_same_vault_again_changes_nothing(cast, name):
    import_notes(cast.dean, VAULT)
    before, report = counts(), import_notes(cast.dean, VAULT, name)
    assert (counts(), report["new"], report["updated"], report["notes"]) == (before, 0, 0, 2)


def test_a_copy_or_a_folder_of_a_vault_updates_the_same_pages(cast):
    vault = {"A/Inn.md": "Warm", "B/Inn.md": "Cold", "B/Well.md": "Deep"}
    import_notes(cast.dean, vault)
    for _ in range(2):
        import_notes(cast.dean, vault | {"A/Inn.md": "Damp"}, "Copy")
    import_notes(cast.dean, {"Well.md": "Dry"}, "B")
    import_notes(cast.dean, vault)
    assert hidden_titles(cast.dean) == ["Inn", "Inn (2)", "Well"]
    assert [texts_of(cast.dean, title)[0] for title in ("Inn", "Well")] == ["Warm", "Deep"]


def test_a_loose_file_updates_a_page_only_if_it_shares_its_words(cast, tmp_path):
    for text in ("Warm beds and thin ale", "Warm beds and good ale", "Seven drowned bells"):
        import_path(cast.dean, write_files(tmp_path, {"Notes.md": text}) / "Notes.md")
    assert hidden_titles(cast.dean) == ["Notes", "Notes (2)"]
    assert texts_of(cast.dean, "Notes")[0] == "Warm beds and good ale"


def test_another_vault_does_not_update_a_page_that_only_shares_its_path(cast):
    import_notes(cast.dean, {"Index.md": "Ashes"})
    import_notes(cast.dean, {"Index.md": "Salt", "A.md": "", "B.md": ""}, "Salt")
    assert texts_of(cast.dean, "Index")[0] == "Ashes"
    assert texts_of(cast.dean, "Index (2)")[0] == "Salt"


def test_a_second_import_merges_with_the_changes_made_here(cast):
    import_notes(cast.dean, {"A/Inn.md": "#old\nWarm beds.\n\nThin ale. %%Rats%%"})
    uid = page_titled(cast.dean, "Inn").uid
    edit(cast.dean, "Inn", "Warm", "Damp")
    set_label(cast.dean, uid, LabelKind.TAG, "mine", shown=True)
    chronicle.rename_page(cast.dean, uid, "The Gull")
    report = import_notes(cast.dean, {"B/Inn.md": "#new\nWarm beds.\n\nGood ale. %%Bats%%"})
    page = page_titled(cast.dean, "The Gull")
    assert texts_of(cast.dean, "The Gull") == ("Damp beds.\n\nGood ale.", "Bats")
    assert (page.folder, page.tags, report["updated"]) == ("B", {"new": False, "mine": True}, 1)
    assert found(cast.dean, "bats") == [uid]


def test_in_a_clash_the_page_stands_and_the_notes_words_are_kept_under_seal(cast):
    import_notes(cast.dean, {"Inn.md": "Warm beds."})
    edit(cast.dean, "Inn", "Warm", "Damp")
    report = import_notes(cast.dean, {"Inn.md": "Soft beds."})
    page = page_titled(cast.dean, "Inn")
    assert (page.text, len(report["remarks"])) == ("Damp beds.", 1)
    assert PageVersion.objects.get(row=page.sealed.uid).text == "Soft beds."


def test_a_revealed_page_takes_new_open_words_only_when_the_dean_asks(cast):
    import_notes(cast.dean, {"Inn.md": "Warm."})
    reveals.reveal_page(cast.dean, page_titled(cast.dean, "Inn").uid)
    vault = {"Inn.md": "Warm. It burns tonight. ![[a.png]] %%Arson%%", "a.png": PNG}
    report = import_notes(cast.dean, vault)
    page = page_titled(cast.dean, "Inn")
    assert (texts_of(cast.dean, "Inn"), len(report["remarks"])) == (("Warm.", "Arson"), 1)
    assert (page.picture, attachments_of(page)) == ("", {})
    import_notes(cast.dean, vault, update_shown=True)
    assert texts_of(cast.dean, "Inn") == ("Warm. It burns tonight. ![[a.png]]", "Arson")
    assert page_titled(cast.dean, "Inn").picture == attachments_of(page)["a.png"]


def test_words_typed_while_an_import_runs_are_kept(cast):
    import_notes(cast.dean, {"Inn.md": "Warm beds.\n\nThin ale."})
    vault = {"Inn.md": "Warm beds.\n\nGood ale.", "New.md": ""}
    import_notes(cast.dean, vault, pause=lambda: edit(cast.dean, "Inn", "Warm", "Damp"))
    assert texts_of(cast.dean, "Inn")[0] == "Damp beds.\n\nGood ale."


def test_a_page_that_was_deleted_here_stays_deleted(cast):
    import_notes(cast.dean, VAULT)
    chronicle.delete_page(cast.dean, page_titled(cast.dean, "Crypt").uid)
    report = import_notes(cast.dean, VAULT)
    assert (hidden_titles(cast.dean), report["notes"]) == (["Lady Ash"], 1)


def test_taking_back_removes_its_pages_but_not_one_that_was_changed_since(cast):
    import_notes(cast.dean, VAULT)
    edit(cast.dean, "Crypt", "Cold", "Warm")
    assert take_back(cast.dean, VaultImport.objects.get().uid) == ["Crypt"]
    assert (hidden_titles(cast.dean), found(cast.dean, "zkiller")) == (["Crypt"], [])
    assert not Picture.objects.exists()
    assert not pages_for(cast.dean, peek=True, removed=True)
    import_notes(cast.dean, VAULT)
    assert hidden_titles(cast.dean) == ["Crypt", "Lady Ash"]
    assert texts_of(cast.dean, "Crypt")[0].startswith("Warm")


def test_taking_back_an_update_restores_the_words_and_the_picture(cast):
    import_notes(cast.dean, {"Inn.md": "Warm. ![[a.png]]", "a.png": PNG})
    first, newer = page_titled(cast.dean, "Inn"), {"Inn.md": "Cold. ![[a.png]]", "a.png": OTHER_PNG}
    pictures = attachments_of(first)
    import_notes(cast.dean, newer)
    assert attachments_of(first) != pictures
    assert take_back(cast.dean, VaultImport.objects.last().uid) == []
    page = page_titled(cast.dean, "Inn")
    assert (page.text, page.picture, attachments_of(page)) == (first.text, first.picture, pictures)
    assert import_notes(cast.dean, newer)["updated"] == 1


def test_taking_back_never_puts_old_words_on_a_page_that_was_revealed_since(cast):
    for text in ("She did it.", "%%She did it.%%"):
        import_notes(cast.dean, {"Ash.md": text})
    reveals.reveal_page(cast.dean, page_titled(cast.dean, "Ash").uid)
    assert take_back(cast.dean, VaultImport.objects.last().uid) == ["Ash"]
    assert texts_of(cast.dean, "Ash") == ("", "She did it.")


def test_a_campaigns_file_remembers_its_imports(cast):
    import_notes(cast.dean, VAULT)
    import_notes(cast.dean, VAULT | {"Zplaces/Crypt.md": "Warm."})
    elsewhere = assert_survives_export(cast.dean)
    report = import_notes(elsewhere, VAULT)
    assert (report["new"], report["updated"]) == (0, 1)
