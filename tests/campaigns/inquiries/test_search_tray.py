"""A Search asks where and how, and its tray shows the chance of finding the clue."""

import pytest

from campaigns.inquiries import actions as inquiries
from rules.engine.ink.inquiries import InquiryKind, NumberRange, chance_to_find, count_covered
from tests.support.cast import client_for, state_of
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.story import newest_card


@pytest.fixture
def address(cast):
    inquiry = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who?")
    return cast.url("search", inquiry.slots.get(number=2).uid, cast.margot)


@pytest.mark.parametrize(("low", "high"), [(1, 100), (1, 30), (41, 47), (90, 100), (50, 50)])
def test_the_chance_is_that_of_the_best_guess_for_each_total(low, high):
    totals, left = range(-3, 61), NumberRange(low, high)
    best = [max(count_covered(n, total, left) for n in range(1, 101)) for total in totals]

    def chance_above(number):
        return sum(total > number for total in totals) / len(totals)

    assert chance_to_find(chance_above, left) == pytest.approx(sum(best) / len(totals) / len(left))


def test_the_tray_shows_that_chance_and_no_bands(cast, address):
    tray = client_for(cast.player).get(address, {"how": "Under the rug"}).text
    assert "<b>13%</b> to find it" in tray
    assert ('value="Under the rug"' in tray, "Failure" in tray) == (True, False)


@pytest.mark.parametrize("how", ["", "Under the rug", "a" * 200], ids=len)
def test_where_and_how_go_on_the_card(cast, address, how):
    client_for(cast.player).post(address, {"how": how})
    test = state_of(newest_card(cast))
    assert test.purpose == f"Searching for the Motive: {how}".removesuffix(": ")
    assert (test.needed, test.is_failure) == (None, False)
    assert_survives_export(cast.dean)
