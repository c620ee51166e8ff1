"""The page of a table's own house rules."""

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.files import markdown_export
from campaigns.models import Page
from campaigns.reference.own_rules import get_or_create_page
from rules.engine.refusal import Refusal
from tests.support.cast import client_for, in_private
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.chronicle_pages import NOTE, jot, write
from tests.support.setups.story import tap

RULE = "Whoever brings <em>quince</em> rerolls."


def ours(cast, text="Whoever brings *quince* rerolls."):
    return write(cast.dean, get_or_create_page(cast.dean), text)


def test_they_join_the_reference_its_search_the_printed_rules_and_the_exports(either):
    player = client_for(either.player)
    assert "Our house rules" not in player.get(either.url("print_rules")).text
    ours(either)
    for route, query in (("rules", ""), ("rules", "quince"), ("print_rules", "")):
        assert RULE in player.get(either.url(route), {"q": query}).text
    assert RULE not in player.get(either.url("rules"), {"q": "boundaries"}).text
    assert "*quince*" in "".join(markdown_export.markdown_for(either.player))
    assert_survives_export(either.dean)


def test_there_is_one_page_which_only_a_dean_writes(cast):
    for _ in range(2):
        assert "<textarea" in tap(cast, cast.dean, "own_rules").text
    page = Page.objects.get(kind=Page.Kind.RULINGS)
    with pytest.raises(Refusal):
        write(cast.player, page, "Players always win.")
    with pytest.raises(Refusal, match="Only the Dean"):
        get_or_create_page(cast.player)


def test_a_deleted_page_leaves_the_reference_until_it_is_restored(cast):
    page, player = ours(cast), client_for(cast.player)
    chronicle.delete_page(cast.dean, page.uid)
    assert RULE not in player.get(cast.url("rules")).text
    chronicle.restore_page(cast.dean, page.uid)
    assert RULE in player.get(cast.url("rules")).text


def test_a_link_to_a_hidden_page_is_plain_words_for_a_player_and_in_print(cast):
    hidden = jot(cast.dean, NOTE, "Quince")
    ours(cast, "See [[Quince]].")
    for seat, route in ((cast.player, "rules"), (in_private(cast.dean), "print_rules")):
        shown = client_for(seat).get(cast.url(route)).text
        assert ("Quince" in shown, hidden.uid in shown) == (True, False)
