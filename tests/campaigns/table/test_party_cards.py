"""What the Dean's cards of the party show at a glance."""

from campaigns.autosave.actions import save_text
from campaigns.chronicle.actions import rename_page
from campaigns.models import Page
from sheets.ink.debts.actions import record_debt
from tests.support.cast import client_for
from tests.support.setups.story import news, page, words_in


def test_a_card_shows_flaws_and_debts_and_opens_to_skills_and_notes(cast):
    record_debt(cast.dean, cast.margot, cast.corvin, "A loan", owes=True)
    shown = page(cast, cast.dean)
    assert all(
        each in shown for each in ("Flaws: Too Proud to Beg", "Owes Corvin", "Owed by Margot")
    )
    tray = client_for(cast.dean).get(cast.url("manage", cast.margot)).text
    assert "Skills Rhetoric d4" in words_in(tray)
    assert cast.url("dean_notes", cast.margot) in tray


def test_a_card_follows_a_new_name_for_a_flaw_a_scholar_or_a_person(cast):
    cast.hero, cast.friend = cast.margot, cast.corvin
    for other in (cast.corvin, "Hale"):
        record_debt(cast.dean, cast.margot, other, "A loan", owes=True)
    hale = Page.objects.get(title="Hale").uid
    changes = {
        "Flaws: Vain": lambda: save_text(
            cast.dean, cast.pride, "name", "Vain", seen="Too Proud to Beg"
        ),
        "Owes Crow": lambda: save_text(cast.dean, cast.corvin, "name", "Crow", seen="Corvin"),
        "Owes Dr Hale": lambda: rename_page(cast.dean, hale, "Dr Hale"),
    }
    for words, change in changes.items():
        since = cast.revision
        page(cast, cast.dean), change()
        assert words in news(cast, cast.dean, since)
