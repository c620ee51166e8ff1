"""The find box says how many matches it has left out, and shows them when asked."""

import html
import re

from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import slot_answers
from rules.engine.ink.inquiries import InquiryKind
from sheets.ink.debts import actions as debts
from tests.support.cast import client_for
from tests.support.chronicle_pages import NOTE, jot


def more_buttons(shown):
    found = re.findall(r'hx-get="([^"]+)">(?:(?!</button>).)*More ([\w ]+ · \d+)<', shown)
    return {label: html.unescape(address) for address, label in found}


def test_each_list_that_is_cut_short_can_be_seen_whole(cast):
    for number in range(14):
        jot(cast.player, NOTE, f"Bell page {number}")
    jot(cast.dean, NOTE, "Bell page in prep")
    for number in range(5):
        debts.record_debt(cast.player, cast.margot, "Hale", f"Bell debt {number}", owes=True)
        mystery = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, f"Bell case {number}")
        slot_answers.answer_slot(cast.dean, mystery.slots.get(number=2).uid, f"Bell clue {number}")

    shown = client_for(cast.player).get(cast.url("find"), {"q": "bell", "peek": "on"}).text
    assert list(more_buttons(shown)) == ["pages · 2", "clues · 1", "Debts · 1"]
    dee = client_for(cast.dean)
    buttons = more_buttons(dee.get(cast.url("find"), {"q": "bell", "peek": "on"}).text)
    for label, words, count in (
        ("pages · 3", "<b>Bell page", 15),
        ("prep · 1", "<b>Bell case", 5),
        ("clues · 1", "<b>Bell clue", 5),
        ("Debts · 1", "<small>Bell debt", 5),
    ):
        whole = dee.get(buttons[label]).text
        assert whole.partition("In the log")[0].count(words) == count
        assert label not in more_buttons(whole)
