"""Importing a folder of notes, and writing in a vault's syntax."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness.accessibility import check
from tests.support.cast import picture
from tests.support.setups.vaults import write_files

VAULT = {
    "NPCs/Lady Ash.md": "#villain\nA widow of [[Crypt#Doors|the crypt]]. %%Zanzibar%%"
    "\n![[ash.png]]",
    "Places/Crypt.md": "Cold.\n\n" * 80 + "## Doors\n\n- [ ] Oil them",
    "ash.png": picture().read(),
    "rules.pdf": "",
    ".obsidian/app.json": "{}",
}


def open_found(person, title):
    person.tap("Chronicle", "nav")
    person.field("Find or jot").fill(title)
    person.tap(re.compile(f"^{title}"), "#found")


def new_note(person, title):
    person.tap("Chronicle", "nav")
    person.field("Find or jot").fill(title)
    person.tap("Note", "#found", exact=True)
    return person.field("Its words")


def test_a_folder_is_previewed_imported_read_and_taken_back(table, tmp_path):
    dean = table.dean.go_private().open(f"{table.home}notes/")
    dean.at("[webkitdirectory]").set_input_files(write_files(tmp_path / "Ashes", VAULT))
    dean.tap("Skipped", role="summary")
    for words in ("Nothing is imported yet", "rules.pdf", ".obsidian/"):
        dean.sees(words)
    check(dean)
    dean.double_tap(dean.control("Import"))
    dean.sees("imported just now")
    check(dean)

    open_found(dean.open(table.home).is_live(), "Lady Ash")
    dean.sees("Zanzibar", ".flap")
    expect(dean.at("#leaf .inline-picture")).to_have_js_property("complete", True)
    dean.tap("the crypt", "#leaf")
    expect(dean.at("#leaf .words h2")).to_be_in_viewport()
    dean.tap("Oil them", "#leaf", "checkbox")
    expect(dean.control("Oil them", "#leaf", "checkbox")).to_be_checked()

    dean.open(f"{table.home}notes/").tap("Take it back…", role="summary")
    dean.tap("Take it back", exact=True)
    dean.sees("and so stay: Crypt.")


def test_a_wrong_file_is_explained_and_another_can_be_picked(table, tmp_path):
    dean = table.dean.open(f"{table.home}notes/")
    write_files(tmp_path, {"cut.zip": "PK", "Inn.md": "Warm"})
    dean.at("[multiple]").set_input_files(tmp_path / "cut.zip")
    dean.sees("not a whole zip", "#problem")
    dean.at("[multiple]").set_input_files(tmp_path / "Inn.md")
    dean.sees("Inn", ".import-list")


def test_the_dean_types_a_comment_a_link_and_a_picture_while_a_player_writes(table, tmp_path):
    margot, dean = table.margot, table.dean
    hers = new_note(margot, "Suspects")
    hers.fill("One. Two.")
    margot.sees("Suspects", "#leaf")
    open_found(dean, "Suspects")
    dean.tap("Write", "#leaf")
    words = dean.field("Its words")
    expect(words).to_have_value("One. Two.")
    expect(dean.at("[data-local-helped]")).to_be_attached()
    words.evaluate("field => field.setSelectionRange(5, 5)")
    dean.page.keyboard.type("%%Zanzibar")
    expect(words).to_have_value("One. %%Zanzibar%%Two.")
    dean.page.keyboard.type("%% [[Susp")
    expect(hers).to_have_value("One.  [[SuspTwo.")
    dean.tap("Suspects", "#completions")
    expect(hers).to_have_value("One.  [[Suspects]]Two.")
    hers.press_sequentially(" Three.")
    expect(words).to_have_value(re.compile(r"%%Zanzibar%% \[\[Suspects]].*Three\."))

    write_files(tmp_path, {"fan.png": picture((30, 20)).read()})
    dean.at("[data-adds-picture]").set_input_files(tmp_path / "fan.png")
    expect(hers).to_have_value(re.compile(r"!\[\[fan.webp]]"))
    margot.tap("Done", "#leaf")
    expect(margot.at("#leaf .inline-picture")).to_have_js_property("naturalWidth", 30)
    assert "Zanzibar" not in margot.page.content()
    dean.tap("Done", "#leaf")
    dean.tap("Peek", ".flap")
    dean.sees("Zanzibar", "#tray")

    margot.tap("Its address", "#leaf")
    table.corvin.open(margot.field("The address").input_value()).sees("Three.", "#leaf")


@pytest.mark.parametrize("selections", [[(2, 2), (10, 10)], [(6, 6), (2, 2)], [(2, 6)]])
def test_the_dean_wraps_written_words_in_a_comment(table, selections):
    dean = table.dean
    words = new_note(dean, "Suspects")
    words.fill("A Beta C")
    expect(dean.at("[data-local-helped]")).to_be_attached()
    for selection in selections:
        words.evaluate("(field, [start, end]) => field.setSelectionRange(start, end)", selection)
        dean.page.keyboard.type("%%")
    expect(words).to_have_value("A %%Beta%% C")
