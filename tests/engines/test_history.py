"""Back, Forward and reload."""


def move(person, how):
    person.is_idle()
    person.ask(f"history.{how}()")


def is_on(person, tab):
    person.until("document.body.dataset.tab === arguments[0]", tab)


def test_back_closes_a_tray_and_forward_and_reload_keep_its_ticks(margot):
    margot.tap("Rhetoric", ".rolls")
    margot.tap("Old Money", "#tray")
    move(margot, "back")
    margot.sees_no(".tray")
    move(margot, "forward")
    margot.at("#chip-background :checked")
    margot.reloads(margot.driver.refresh).at("#chip-background :checked")
    move(margot, "back")
    margot.sees_no(".tray")
    margot.sees("Rhetoric", ".rolls")


def test_back_goes_through_the_tabs_and_skips_a_tray_that_was_closed(margot):
    for tab in ("Scholar", "Story"):
        margot.tap(tab, ".tabs")
    margot.tap("Free Dice", ".composer")
    margot.tap("Close", "#tray")
    move(margot, "back")
    is_on(margot, "scholar")
    is_on(margot.reloads(margot.driver.refresh), "scholar")
    move(margot, "back")
    is_on(margot, "play")
    move(margot, "forward")
    is_on(margot, "scholar")


def test_chronicle_pages_are_steps(margot, lodge):
    margot.open(lodge).tap("The crypt", "#leaf .words")
    margot.sees("The crypt", "#leaf-title")
    move(margot, "back")
    margot.sees("The lodge", "#leaf-title")
    margot.reloads(margot.driver.refresh).sees("The lodge", "#leaf-title")
    move(margot, "forward")
    margot.sees("The crypt", "#leaf-title")
