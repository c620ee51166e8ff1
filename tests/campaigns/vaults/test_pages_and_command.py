"""Importing notes from the Dean's pages and from the command line."""

import json
from io import BytesIO

import pytest
from django.core.management import CommandError

from bloodink_site import subcommands
from bloodink_site.hosting import startup
from campaigns.models import VaultImport
from tests.support.cast import client_for
from tests.support.setups.vaults import hidden_titles, write_files, zipped

NOTES = {"People/Ada.md": "[[Bob]] [[Nobody]]", "Bob.md": "<script>x</script>"}


@pytest.fixture(autouse=True)
def own_data(settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path / "data"
    monkeypatch.setattr(startup, "open_database", lambda: None)
    monkeypatch.setattr(subcommands, "_let_server_write", lambda: None)


def named(data, name):
    file = BytesIO(data.encode())
    file.name = name
    return file


def as_folder():
    listing = json.dumps([[f"Ashes/{path}", len(text)] for path, text in NOTES.items()])
    return {"files": named("".join(NOTES.values()), "folder"), "listing": named(listing, "list")}


def as_files():
    return {"files": [named(text, path.rpartition("/")[2]) for path, text in NOTES.items()]}


@pytest.mark.parametrize("body", [lambda: {"files": zipped(NOTES)}, as_folder, as_files])
def test_the_dean_sees_what_will_be_made_and_two_taps_import_it_once(cast, settings, body):
    browser = client_for(cast.dean)
    preview = browser.post(cast.url("upload_notes"), body(), follow=True)
    assert ("<b>Ada</b>" in preview.text, hidden_titles(cast.dean)) == (True, [])
    key = preview.redirect_chain[0][0].partition("=")[2]
    for _ in range(2):
        done = browser.post(cast.url("confirm_notes"), {"upload": key})
        assert done.url == cast.url("import_notes")
    assert (hidden_titles(cast.dean), VaultImport.objects.count()) == (["Ada", "Bob"], 1)
    assert browser.get(cast.url("notes_progress")).json()["running"] is False
    assert not list(settings.DATA.glob("uploads/*/*"))
    for _ in range(2):
        browser.post(cast.url("take_back_notes", VaultImport.objects.get().uid))
    assert hidden_titles(cast.dean) == []


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (dict, "Pick a zip"),
        (lambda: {"files": named("PK, but cut", "a.zip")}, "not a whole zip"),
        (lambda: {"files": named("x", "a.docx")}, "no Markdown note"),
        (lambda: as_folder() | {"files": named("cut", "folder")}, "did not arrive whole"),
        (lambda: as_folder() | {"listing": named("[1]", "list")}, "cannot be read"),
    ],
)
def test_a_wrong_upload_is_explained(cast, body, message):
    reply = client_for(cast.dean).post(cast.url("upload_notes"), body(), follow=True)
    assert (reply.status_code, message in reply.text) == (422, True)


def test_another_table_cannot_read_an_upload(cast):
    sent = client_for(cast.dean).post(cast.url("upload_notes"), {"files": zipped(NOTES)})
    elsewhere = sent.url.replace(cast.table.uid, cast.stranger.table.uid)
    assert "no longer here" in client_for(cast.stranger).get(elsewhere).text


def test_the_command_reports_as_json_and_exports(cast, tmp_path, capsys):
    vault = write_files(tmp_path / "Ashes", NOTES | {"a.pdf": ""})
    subcommands.import_notes(vault, cast.table.uid, as_json=True, update_shown=False)
    skipped = [{"path": "a.pdf", "why": "It is neither a Markdown note nor a picture."}]
    figures = {"notes": 2, "pages": 2, "pictures": 0, "links": 2, "unresolved": 1}
    assert json.loads(capsys.readouterr().out) == figures | {"skipped": skipped}
    subcommands.export_notes(tmp_path / "out", cast.table.uid)
    assert (tmp_path / "out/People/Ada.md").read_text().endswith(NOTES["People/Ada.md"])
    with pytest.raises(CommandError, match="no campaign"):
        subcommands.export_notes(tmp_path / "other", "nothing")
