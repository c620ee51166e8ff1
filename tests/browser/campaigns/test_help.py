"""The help button, on live and plain pages."""

from playwright.sync_api import expect

SEARCH = "Find a word or a rule"


def test_help_answers_as_it_is_typed_in_and_gives_back_a_half_made_roll(table):
    margot = table.margot
    margot.tap("Rhetoric", ".desk")
    margot.tick("d6", "radio")
    margot.is_idle()
    margot.tap("Words and rules")
    margot.sees("a dark fantasy about scholars", "#tray")
    margot.field(SEARCH).press_sequentially("maxed")
    margot.sees("the next blow that lands can kill you", "#tray")
    expect(margot.field(SEARCH)).to_be_focused()
    margot.tap("Aegis", "#tray", "link")
    margot.sees("How it works", "#tray")
    margot.tap("Close", "#tray")
    expect(margot.control("d6", "#tray", "radio", exact=True)).to_be_checked()
    margot.close_tray()
    expect(margot.at(".tray")).to_have_count(0)


def test_a_stranger_looks_up_a_word_from_the_front_page(visitor):
    stranger = visitor().open("/")
    stranger.tap("Words and rules", role="link")
    stranger.page.wait_for_url("**/help/*")
    stranger.field(SEARCH).press_sequentially("crux")
    stranger.sees("The first blank of an investigation")
    stranger.page.go_back()
    expect(stranger.control("Words and rules", role="link")).to_be_visible()
