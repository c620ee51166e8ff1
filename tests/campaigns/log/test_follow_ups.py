"""What a card says was needed, and what the Dean is offered after a Failure."""

import html
import re

from campaigns.story.clocks import actions as clocks
from rules.engine.ink.rolls.spec import SpecialRoll
from rules.models import Offer
from sheets.ink.debts import actions as debts
from sheets.ink.tokens import actions as tokens
from tests.support.cast import client_for, in_private
from tests.support.routes import SECRET
from tests.support.setups.story import begin, page, words_in


def offered(shown):
    """Each button's words, with its method and address."""
    group = re.search(r'class="follow-ups".*?</div>', shown, re.S)
    buttons = re.findall(r'hx-(get|post)="([^"]+)"[^>]*>(.*?)</button>', group[0] if group else "")
    return {words_in(words): (how, html.unescape(address)) for how, address, words in buttons}


def on_card(cast, card, seat=None):
    return offered(client_for(seat or cast.dean).get(cast.url("card", card.uid)).text)


def fail(cast):
    return cast.roll(3) if cast.table.game == "ink" else cast.roll(6)


def test_a_failure_offers_the_dean_what_fits_and_every_button_works(cast):
    clock = clocks.start_clock(cast.dean, "Dawn", 4)
    debts.record_debt(cast.dean, cast.margot, "Hale", "A loan", owes=True)
    debts.record_debt(cast.dean, cast.margot, "Quill", "A loan", owes=False)
    debts.record_debt(cast.dean, cast.margot, cast.corvin, "A loan", owes=True)
    debts.record_debt(cast.dean, cast.corvin, "Tam", "A loan", owes=True)
    tokens.pay_dean(cast.player, cast.margot, "a clue")
    buttons = on_card(cast, fail(cast))
    assert list(buttons) == [
        "Dawn",
        "Deal Stress",
        "Call in the Debt to Hale",
        "A hard move",
        "An idea",
    ]
    assert offered(page(cast, cast.dean)) == buttons
    for how, address in buttons.values():
        assert getattr(client_for(cast.dean), how)(address, {"by": 1}).status_code == 200
    clock.refresh_from_db()
    assert clock.filled == 1


def test_a_gm_is_offered_a_cost_for_that_sailor(ship):
    buttons = on_card(ship, fail(ship))
    assert list(buttons) == ["Name a cost", "An idea"]
    tray = client_for(ship.dean).get(buttons["Name a cost"][1]).text
    assert re.search(f'value="{ship.maren}"[^>]* (checked|selected)', tray)
    assert on_card(ship, ship.roll(1)) == {}


def test_nothing_is_owed_or_shown_to_anyone_else_or_left_after_an_undo(either):
    card = fail(either)
    assert on_card(either, card)
    assert not Offer.objects.filter(card=card).exists()
    for seat in (either.player, either.screen):
        assert offered(page(either, seat)) == {}
    either.undo(card)
    assert on_card(either, card) == {}


def test_a_full_clock_is_not_offered_nor_a_sealed_one_on_a_shared_screen(either):
    full = clocks.start_clock(either.dean, "Dawn", 2)
    clocks.tick_clock(either.dean, full.uid, 2)
    clocks.start_clock(either.dean, SECRET, 4, sealed=True)
    card = fail(either)
    for seat, ticks in ((either.dean, []), (in_private(either.dean), [SECRET])):
        buttons = on_card(either, card, seat)
        assert [words for words, (how, _) in buttons.items() if how == "post"] == ticks


def test_a_roll_with_a_result_of_its_own_offers_nothing(cast):
    foe = cast.foe()
    cast.set(cast.margot, stress=2, rest=2)
    for card in (
        cast.roll(8),
        cast.attack(foe, 3),
        cast.foe_attacks(foe, cast.margot, 3),
        cast.corvin_rolls(3, helps=cast.margot),
        cast.roll(3, special_roll=SpecialRoll.MULE, item="Rope"),
    ):
        assert on_card(cast, card) == {}


def test_a_card_says_what_was_needed(cast):
    shown = client_for(cast.player).get(cast.url("card", cast.roll(6).uid)).text
    assert ("needed&nbsp;7" in shown, "Failure" in shown) == (True, True)


def test_nothing_follows_a_failure_once_its_scene_is_over(either):
    card = fail(either)
    assert on_card(either, card)
    begin(either, "The next morning")
    assert (on_card(either, card), offered(page(either, either.dean))) == ({}, {})
