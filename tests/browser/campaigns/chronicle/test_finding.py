"""The Chronicle's contents, lists and search, and adding several people."""

import base64

from playwright.sync_api import expect

from tests.browser.harness.accessibility import check
from tests.support.cast import picture

DROP = """(form, [names, content]) => {
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(content), (each) => each.charCodeAt());
    for (const name of names) {
        dataTransfer.items.add(new File([name.includes("broken") ? "text" : bytes], name));
    }
    form.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_one_drop_makes_eight_people_and_a_bad_picture_loses_nothing(table):
    dean, margot = table.dean, table.margot
    dean.tap("Chronicle", ".pages")
    dean.tap("People", ".contents")
    margot.tap("Chronicle")
    margot.tap("World", ".contents")
    margot.tap("People", ".contents")
    expect(margot.control("World", ".contents")).to_have_attribute("aria-expanded", "false")
    margot.tap("Add several")
    margot.field("Name 1").fill("Old Tom")
    margot.field("A line about person 1").fill("He rows")
    margot.field("Name 3").fill("Spare")
    margot.tap("Clear row 3", exact=True)
    expect(margot.field("Name 3")).to_have_value("")
    names = ["01_mother-vane.jpg", "broken.jpg", "old_tom.jpg", "Anne-Marie de Witt.jpg"]
    names += [f"porter {number}.jpg" for number in range(4)]
    content = base64.b64encode(picture((30, 20)).read()).decode()
    margot.at("#add-people").evaluate(DROP, [names, content])
    for row, name in enumerate(("Old Tom", "Mother Vane", "Broken", "Anne-Marie de Witt"), 1):
        expect(margot.field(f"Name {row}")).to_have_value(name)
    margot.field("Name 3").fill("Ida")

    margot.tap("Add them")
    margot.sees("broken.jpg: That file is not", "#leaf")
    check(margot, "#chronicle")
    margot.field("Portrait 3").set_input_files(
        {"name": "better.jpg", "mimeType": "image/jpeg", "buffer": picture((30, 20)).read()}
    )
    margot.double_tap(margot.control("Add them"))
    expect(margot.at(".added-people img")).to_have_count(8)
    margot.sees("He rows", "#leaf")
    expect(dean.control("People", ".contents")).to_have_text("People 8")
    dean.sees("Ida", "#leaf")


def test_the_dean_shows_a_folder_and_the_table_finds_it(table):
    dean, margot = table.dean, table.margot
    margot.tap("Chronicle")
    margot.field("Find or jot").fill("René")
    margot.tap("Person", "#found", exact=True)
    margot.tap("Done")
    margot.tap("Notes", ".contents")
    expect(margot.control("Folders", ".contents")).to_have_text("Folders 0")

    dean.page.keyboard.press("/")
    dean.page.keyboard.type("rene")
    expect(dean.at("#found mark").first).to_have_text("René")
    dean.tap("René", "#found")
    dean.field("Find or jot").fill("")
    dean.tap("Folder, tags and aliases")
    dean.field("A new folder, tag or alias").fill("People/Staff")
    dean.tap("Move to the folder")
    dean.close_tray()
    dean.tap("Folders", ".contents")
    dean.sees("None has been shown", "#leaf")
    dean.tap("Peek", "#leaf")
    dean.tap("People", "#leaf")
    dean.tap("Staff", "#leaf")
    dean.tap("Show it to the table")
    dean.sees("The table can see this", "#leaf")
    check(dean, "#chronicle")
    dean.at("#leaf > *").evaluate("(peek) => peek.toggleAttribute('data-local-veiled')")
    expect(dean.at("#leaf .parents")).to_have_css("opacity", "0")
    dean.page.go_back()
    expect(dean.at("#leaf-title")).to_have_text("People")

    # The group that she unfolded stays so while its counts change.
    expect(margot.control("Folders", ".contents")).to_have_text("Folders 2")
    check(margot, "#chronicle")
    margot.tap("People/Staff", "#leaf")
    expect(margot.at("#leaf-title")).to_have_text("Staff")
    margot.sees("René", "#leaf")
