"""Reading a vault's files and notes, as people really save them."""

import os
import re
import unicodedata
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest

from campaigns.models.chronicle import TEXT_LENGTH
from campaigns.vaults.reading import files
from campaigns.vaults.reading.file_finder import FileFinder
from campaigns.vaults.reading.files import open_vault
from campaigns.vaults.reading.kinds import suggest_kind
from campaigns.vaults.reading.notes import read_note
from campaigns.vaults.reading.splitting import split_text
from rules.engine.refusal import Refusal
from tests.support.setups.vaults import write_files, zipped

NOTE = "---\ntags: [villain]\naliases: [La Veuve]\nage: 50\n---\nCafé “Noir” %%poison%%\n"


def note_of(text, path="Lady Ash.md"):
    return read_note(path, text.encode())


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "windows-1252"])
def test_a_note_reads_the_same_however_it_was_saved(encoding, newline):
    note = read_note("Lady Ash.md", NOTE.replace("\n", newline).encode(encoding))
    assert (note.text, note.sealed) == ("Café “Noir”", "---\nage: 50\n---\n\npoison")
    assert (note.tags, note.aliases) == (["villain"], ["La Veuve"])


@pytest.mark.parametrize(
    "written",
    [
        "[a, b/c]",
        "a, b/c",
        "a b/c",
        "#a #b/c",
        "\n  - A\n  - '#b/c'",
        "\n- #a\n- b/c",
        '["a","b/c"]',
    ],
)
def test_tags_are_read_in_each_form(written):
    assert note_of(f"---\ntags: {written}\n---\n").tags == ["a", "b/c"]


def test_a_property_cannot_spell_what_no_database_stores():
    note = note_of('---\naliases: ["a\\0\\ud800"]\nbloodink:\n  picture: "b\\0.png"\n---\n')
    assert (note.aliases, note.picture.name) == (["a"], "b.png")


def test_properties_that_are_not_yaml_are_sealed_and_spoil_no_other():
    note = note_of("---\ncreated: {{date}}: x\naliases: [a, b\ntags: npc\n---\nWords")
    assert (note.text, note.tags) == ("Words", ["npc"])
    assert note.sealed == "---\ncreated: {{date}}: x\naliases: [a, b\n---"


@pytest.mark.parametrize(
    ("written", "text", "sealed", "tags"),
    [
        ("A\n%%\none\n\ntwo\n%%\nB", "A\nB", "one\n\ntwo", []),
        ("A %%never closed\nB", "A", "never closed\nB", []),
        ("A <!-- aside --> B", "A  B", "aside", []),
        ("`%%` and `%%`", "`%\\%` and `%\\%`", "", []),
        ("```mermaid\n%% x #y\n```\n%%z%%", "```mermaid\n%\\% x #y\n```", "z", []),
        ("```\nnever closed %%z%%", "```\nnever closed", "z", []),
        ("#villain #cult/inner\nA", "A", "", ["villain", "cult/inner"]),
        ("A widow. #villain", "A widow.", "", ["villain"]),
        ("A #villain of note", "A of note", "A #villain of note", ["villain"]),
        ("Room #4b is #ff0000", "Room #4b is #ff0000", "", []),
        ("A\n> [!secret]- Truth\n> She did\n\nB", "A\n\nB", "> [!secret]- Truth\n> She did", []),
        ("> [!note] DM only\n> x\n\n> [!note] y", "> [!note] y", "> [!note] DM only\n> x", []),
        ("```ad-note\nA %%b%%\n```\n`%%`", "```ad-note\nA \n```\n`%\\%`", "b", []),
        ("- ```\n  a\n  ```\n%%z%%\n```\nb\n```", "- ```\n  a\n  ```\n```\nb\n```", "z", []),
        ("> ```\n> a\n\n%%z%%\n```\nb\n```", "> ```\n> a\n\n```\nb\n```", "z", []),
        ("|a|#villain|", "|a||", "", ["villain"]),
        ("# Head\nRoom #12 [[A #b]] x.org/#c", "# Head\nRoom #12 [[A #b]] x.org/#c", "", []),
        ('<b style="color: #fff">A</b>', '<b style="color: #fff">A</b>', "", []),
        ("---\nA rule, then another\n---", "---\nA rule, then another\n---", "", []),
    ],
)
def test_comments_and_tags_leave_the_open_words_but_code_keeps_its_own(written, text, sealed, tags):
    note = note_of(written)
    assert (note.text, note.sealed, note.tags) == (text, sealed, tags)


@pytest.mark.parametrize(
    ("path", "text", "kind"),
    [
        ("World/City NPCs/A.md", "", "person"),
        ("NPCs/A.md", "---\ntype: monster\n---\n", "beast"),
        ("A.md", "#location/tavern", "place"),
        ("Locations/Factions/A.md", "", "note"),
        ("Templates/NPC.md", "#npc", "note"),
        ("A.md", "", "note"),
    ],
)
def test_a_kind_is_suggested(path, text, kind):
    assert suggest_kind(note_of(text, path), "Ashes") == kind


@pytest.mark.parametrize(
    "text",
    [
        "word " * 60_000,
        "x" * 50_000,
        "## Room\n\nDark and wet.\n\n" * 9000,
        "```\n" + "a b\n" * 9000,
    ],
    ids=["one line", "one word", "headings", "code"],
)
def test_a_long_text_is_split_and_keeps_every_letter(text):
    parts = split_text(text)
    assert max(map(len, parts)) < TEXT_LENGTH - 1000
    assert re.findall(r"\w", "".join(parts)) == re.findall(r"\w", text)


@pytest.mark.parametrize(
    ("written", "source", "found"),
    [
        ("Inn", "South/Road.md", "South/Inn.md"),
        ("North/Inn", "South/Road.md", "World/North/Inn.md"),
        ("../World/North/Inn.md", "South/Road.md", "World/North/Inn.md"),
        ("inn", "World/Map.md", "World/North/Inn.md"),
        ("Out", "Road.md", None),
    ],
)
def test_a_link_finds_the_nearest_of_files_that_share_a_name(written, source, found):
    assert FileFinder(["South/Inn.md", "World/North/Inn.md"]).find(written, source) == found


def listed(path):
    with open_vault(path) as vault:
        return vault.name, [each.path for each in vault.notes], vault.skipped


def test_a_folder_is_read_without_its_links_dot_folders_and_other_files(tmp_path):
    outside = write_files(tmp_path / "outside", {"Diary.md": "Private"})
    junk = dict.fromkeys(("A.md", ".trash/B.md", ".obsidian/app.json", "a.pdf", "b.svg"), "x")
    vault = write_files(tmp_path / "Ashes", junk)
    (vault / "Linked.md").symlink_to(outside / "Diary.md")
    (vault / "Folder").symlink_to(outside)
    os.mkfifo(vault / "Pipe.md")
    name, notes, skipped = listed(vault)
    assert (name, notes) == ("Ashes", ["A.md"])
    assert set(skipped) == {
        *(".trash/", ".obsidian/", "a.pdf", "b.svg", "Linked.md", "Folder/", "Pipe.md")
    }


def test_a_zip_is_read_without_what_could_do_harm(tmp_path):
    path = tmp_path / "backup.zip"
    with ZipFile(path, "w") as archive:
        for name in ("A.md", "../Out.md", "/etc/Out.md", "Sub\\B.md", "__MACOSX/._A.md"):
            archive.writestr(name, "x")
        archive.writestr("Packed.md", "x", ZIP_BZIP2)
        archive.writestr("Huge.md", " " * (files.MAX_NOTE_BYTES + 1))
        link = ZipInfo("Linked.md")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, "/etc/passwd")
    name, notes, skipped = listed(path)
    assert (name, notes) == ("backup", ["A.md", "Sub/B.md"])
    assert set(skipped) == {
        *("../Out.md", "/etc/Out.md", "__MACOSX/", "Packed.md", "Huge.md", "Linked.md")
    }


@pytest.mark.parametrize(
    "stored", [unicodedata.normalize("NFD", "Café").encode(), "Café".encode("cp850")]
)
def test_a_zip_from_macos_or_windows_keeps_its_accents(tmp_path, stored):
    placeholder = b"#" * len(stored)
    data = zipped({f"Vault/{placeholder.decode()}.md": "x"}).read().replace(placeholder, stored)
    (tmp_path / "a.zip").write_bytes(data)
    assert listed(tmp_path / "a.zip") == ("Vault", ["Café.md"], {})


def test_a_zip_cannot_unpack_more_than_it_declares(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"A.md": " " * 1000}).read())
    with open_vault(tmp_path / "a.zip") as vault:
        vault.notes[0].read.args[1].file_size = 10
        with pytest.raises(Refusal, match="damaged"):
            vault.notes[0].read()


@pytest.mark.parametrize(
    ("limit", "message"),
    [("MAX_FILES", "files"), ("MAX_ALL_NOTES_BYTES", "notes are"), ("MAX_VAULT_BYTES", "pictures")],
)
def test_a_vault_past_a_limit_is_refused(tmp_path, monkeypatch, limit, message):
    monkeypatch.setattr(files, limit, 2)
    with pytest.raises(Refusal, match=message):
        listed(write_files(tmp_path, dict.fromkeys(("A.md", "B.md", "C.md"), "x")))


def test_a_zip_with_an_endless_list_of_files_is_refused_before_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(files._ListingLimit, "most", 1000)
    (tmp_path / "a.zip").write_bytes(zipped({f".git/{n}": "" for n in range(50)}).read())
    with pytest.raises(Refusal, match="files"):
        listed(tmp_path / "a.zip")
