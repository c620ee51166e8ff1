"""A campaign and a character, carried from one place to another by the pages."""

from playwright.sync_api import expect

from tests.browser.harness.person import LAPTOP


def download(person, name):
    with person.page.expect_download() as coming:
        person.tap(name, role="link")
    return coming.value.path()


def test_a_campaign_moves_and_a_player_takes_their_seat_again(table, visitor):
    table.margot.roll("Rhetoric", 6, 3)
    file = download(table.dean.open(f"{table.home}keeping/"), "Download the campaign")

    dean = visitor(LAPTOP).open("/")
    dean.tap("Import a campaign", role="link")
    cut_off = {"name": "a.bloodink", "mimeType": "text/plain", "buffer": file.read_bytes()[:900]}
    dean.at("#file").set_input_files(cut_off)
    dean.tap("Import it")
    dean.sees("That file is cut off")
    dean.at("#file").set_input_files(file)
    dean.tap("Import it")
    dean.tap("Make a link for each")

    player = visitor().open(dean.at("input[readonly]").first.input_value())
    player.at("main button").click()
    player.is_live().sees("Margot")
    assert table.keys["uid"] not in player.page.url
    expect(player.at("#newest")).to_contain_text("Rhetoric")


def test_a_character_from_a_file_joins_once_the_dean_agrees(table):
    margot = table.margot.open(f"{table.home}keeping/")
    margot.at("#file").set_input_files(download(margot, "Download Margot"))
    margot.tap("Bring them in")
    table.dean.tap("Look", exact=True)
    table.dean.sees("Too Proud to Beg", "#tray")
    table.dean.at("#tray [name=admit]").click()
    expect(table.dean.at(".summary[aria-label^=Margot]")).to_have_count(2)
