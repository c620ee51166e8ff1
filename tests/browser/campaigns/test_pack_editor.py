"""The pack editor, by tapping."""

from playwright.sync_api import expect

OUTLINE = "• Wick: It smoulders. [+1 Search]\n\t• Flare [needs Spark]"


def test_the_dean_edits_an_entry_and_pastes_a_tree_which_reaches_an_open_sheet(table):
    table.server.call("take_class", table.keys["margot"], "orator")
    dean, margot = table.dean, table.margot
    for link in ("Content", "Backgrounds", "Old Money"):
        dean.tap(link, role="link")
    dean.field("Name").fill("New Money")
    dean.page.reload()
    expect(dean.field("Name")).to_have_value("New Money")
    dean.tap("Save it")
    dean.sees("“New Money” is edited")

    for link in ("Orator", "Paste a tree"):
        dean.tap(link, role="link")
    dean.field("The outline").fill(OUTLINE)
    dean.sees("no Pigmentation in this tree called “Spark”", "#preview")
    dean.field("The outline").fill(f"{OUTLINE}\n\t• Spark")
    dean.tap("Replace it", role="radio")
    dean.sees("Leaving the pack", "#preview")
    dean.tap("Put it in the pack")
    dean.sees("Needs Wick and Spark")
    expect(margot.at(".tree button")).to_have_count(3)
    dean.tap("Undo")
    expect(margot.at(".tree button")).to_have_count(8)
    dean.tap("Paste a tree", role="link")
    expect(dean.field("The outline")).to_have_value("")


def test_two_windows_edit_one_entry_and_each_sees_what_the_other_saved(table):
    url = f"{table.home}content/entry/?section=backgrounds&entry=Old Money"
    first, second, third = (table.browser_of("dean").open(url) for _ in range(3))
    for dean, words in ((first, "First words"), (second, "Second words"), (third, "Third words")):
        dean.field("The tests that it fits").fill(words)
    first.tap("Save it")
    first.sees("is edited")
    second.tap("Save it")
    third.page.reload()
    for dean, words in ((second, "Second words"), (third, "Third words")):
        dean.sees("First words", ".saved-meanwhile")
        expect(dean.field("The tests that it fits")).to_have_value(words)
    second.tap("Save it")
    second.sees("Second words", ".lines")
    first.tap("Undo")
    first.sees("Backgrounds › Old Money", "#problem")
    first.tap("Go back anyway")
    first.sees("Back to: the first version")


def test_a_pigmentation_is_asked_only_what_its_power_needs(table):
    dean = table.browser_of("dean").open(f"{table.home}content/?section=orator-tree")
    dean.tap("Add a Pigmentation", role="link")
    tests, amount = dean.at("legend:text('Which tests')"), dean.field("By how much")
    for kind, shown in (("A bonus", 2), ("Another d10", 1), ("Nothing: it is for", 0)):
        dean.tap(kind, role="radio")
        expect(tests).to_be_visible(visible=shown > 0)
        expect(amount).to_be_visible(visible=shown > 1)
