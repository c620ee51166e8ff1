"""A vault holds what its Seat may see, and comes back whole."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.labels.actions import LabelKind, set_label
from campaigns.chronicle.pictures.attachments import add_attachment
from campaigns.chronicle.pictures.display import attachments_of
from campaigns.models import Page, Picture, Pin
from campaigns.vaults.exporting import file_name, write_folder
from campaigns.vaults.reading.notes import read_note
from rules.engine.refusal import Refusal
from tests.support.cast import client_for, picture
from tests.support.setups.chronicle_pages import NOTE, PERSON, PLACE, jot, linked_uids, write
from tests.support.setups.vaults import (
    hidden_titles,
    import_notes,
    import_path,
    page_titled,
    texts_of,
)

AWKWARD = "---\nkey: value\n---\n#1st 50%% <!-- x --> [[AC/DC]]\n```\nnever closed\n\n"


def downloaded(seat):
    reply = client_for(seat).get(f"/c/{seat.table.uid}/export/notes/")
    with ZipFile(BytesIO(reply.getvalue())) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def image_of(uid):
    return bytes(Picture.objects.get(uid=uid).image)


@pytest.fixture
def ash(cast):
    page = jot(cast.player, PERSON, "Who: Lady Ash?")
    markdown = add_attachment(cast.player, page.uid, picture((40, 10)), "fan.png")
    write(cast.player, page, f"[[Zcrypt|below]] [[Notes]] {markdown}")
    write(cast.dean, page.sealed, "Zkiller, 100%% ![[Zcrypt]]")
    chronicle.set_picture(cast.player, page.uid, picture())
    for kind, text in ((LabelKind.FOLDER, "Zvillains"), (LabelKind.TAG, "zculprit")):
        set_label(cast.dean, page.uid, kind, text, shown=False)
    set_label(cast.dean, page.uid, LabelKind.ALIAS, "The Widow, of old", shown=True)
    crypt = jot(cast.dean, PLACE, "Zcrypt", "[[who lady ash]]")
    chronicle.set_picture(cast.dean, crypt.uid, picture((4096, 20)))
    page.refresh_from_db()
    Pin.objects.create(table=cast.table, picture=page.picture, place=crypt, x=1, y=2)
    jot(cast.player, NOTE, "Notes", AWKWARD)
    jot(cast.other_player, NOTE, "Zdiary", private=True)
    return page


def test_a_players_vault_holds_no_secret(cast, ash):
    files = downloaded(cast.player)
    notes = " ".join(f"{path} {data.decode()}" for path, data in files.items() if ".md" in path)
    assert not re.search("Zcrypt|Zkiller|Zvillains|zculprit|Zdiary|pins", notes)
    assert "The Widow, of old" in notes
    assert sorted(path for path in files if ".md" not in path) == [
        "Pictures/Who Lady Ash.webp",
        "Pictures/fan.webp",
    ]


def test_every_link_in_the_deans_vault_names_a_file(cast, ash):
    files = downloaded(cast.dean)
    names = {path.rpartition("/")[2].removesuffix(".md") for path in files}
    for path in ("Zvillains/Who Lady Ash.md", "Places/Zcrypt.md"):
        linked = re.findall(r"\[\[([^]|]*)", files[path].decode())
        assert {each.casefold() for each in linked} <= {each.casefold() for each in names}
    assert "Zdiary" not in names


def test_the_deans_vault_comes_back_whole_in_another_campaign(cast, ash):
    import_notes(cast.stranger, downloaded(cast.dean))
    page, crypt = page_titled(cast.stranger, ash.title), page_titled(cast.stranger, "Zcrypt")
    for title in (ash.title, "Notes"):
        assert texts_of(cast.stranger, title) == texts_of(cast.dean, title)
    assert (page.kind, page.hidden, page.folder, crypt.folder) == ("person", True, "Zvillains", "")
    assert (list(page.tags), list(page.aliases)) == (["zculprit"], ["The Widow, of old"])
    assert linked_uids(cast.stranger, crypt) == [page.uid]
    pairs = [(page.picture, ash.picture), (crypt.picture, page_titled(cast.dean, "Zcrypt").picture)]
    pairs.append((attachments_of(page)["fan.webp"], attachments_of(ash)["fan.webp"]))
    assert all(image_of(copy) == image_of(original) for copy, original in pairs)
    pin = Pin.objects.get(table=cast.stranger.table)
    assert (pin.picture, pin.place, pin.x, pin.y) == (page.picture, crypt, 1, 2)


def test_importing_it_where_it_came_from_makes_no_second_page(cast, ash):
    before, report = Page.objects.count(), import_notes(cast.dean, downloaded(cast.dean))
    assert (Page.objects.count(), report["updated"]) == (before, 0)


def test_a_note_that_was_edited_elsewhere_updates_its_page(cast, ash):
    files, pictures = downloaded(cast.dean), Picture.objects.count()
    files["Places/Zcrypt.md"] += b"\nFlooded. #wet %%Eels%%"
    files["Places/Copy.md"] = files["Places/Zcrypt.md"]
    import_notes(cast.dean, files)
    text, sealed = texts_of(cast.dean, "Zcrypt")
    assert (text.endswith("\nFlooded."), sealed) == (True, "Eels")
    assert (hidden_titles(cast.dean), Picture.objects.count()) == (["Copy", "Zcrypt"], pictures)


def test_a_note_whose_properties_alone_were_edited_updates_its_page(cast, ash):
    files = downloaded(cast.dean)
    files["Places/Zcrypt.md"] = b"---\ntags: [wet]\ndepth: 9" + files["Places/Zcrypt.md"][3:]
    import_notes(cast.dean, files)
    crypt = page_titled(cast.dean, "Zcrypt")
    assert (crypt.tags, crypt.sealed.text) == ({"wet": False}, "---\ndepth: 9\n---")


def test_a_sealed_half_stays_sealed_after_a_formatter_adds_a_line(cast, ash):
    data = downloaded(cast.dean)["Zvillains/Who Lady Ash.md"]
    note = read_note("A.md", data.replace(b"\n---\n", b"\n---\n\n", 1))
    assert ("Zkiller" in note.text, "Zkiller" in note.sealed) == (False, True)


def test_a_sealed_half_stays_sealed_though_the_properties_are_lost(cast, ash):
    data = downloaded(cast.dean)["Zvillains/Who Lady Ash.md"]
    note = read_note("A.md", data.split(b"\n---\n", 1)[1])
    assert ("Zkiller" in note.text, "Zkiller" in note.sealed) == (False, True)


def test_a_vault_that_was_imported_exports_and_imports_again_unchanged(cast, tmp_path):
    vault = {"A/Inn.md": "---\nage: 9\n---\n[[B/Inn]] `%%` %%x%%", "B/Inn.md": "|[[A/Inn\\|a]]|"}
    import_notes(cast.dean, vault)
    reveals.reveal_page(cast.dean, page_titled(cast.dean, "Inn").uid)
    write_folder(cast.dean, tmp_path)
    import_path(cast.stranger, tmp_path)
    for title in ("Inn", "Inn (2)"):
        assert texts_of(cast.stranger, title) == texts_of(cast.dean, title)
    with pytest.raises(Refusal, match="not empty"):
        write_folder(cast.dean, tmp_path)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../etc", "etc"),
        ("CON", "CON_"),
        ("?", "Untitled"),
        ("map.png", "map png"),
        (".a.", "a"),
    ],
)
def test_a_title_becomes_a_name_that_any_system_stores(title, name):
    assert file_name(title) == name
