"""Reading and searching stay cheap in the largest Chronicle."""

from campaigns.chronicle import search_box
from campaigns.models import Page


def test_a_glimpse_folds_a_page_once_and_only_for_a_search(monkeypatch):
    page, folded = Page(text="\nFirst\n" + "café\n" * 3000 + "The Café Noir\nLast"), []
    fold_letters = search_box.fold_case_and_accents
    monkeypatch.setattr(
        search_box, "fold_case_and_accents", lambda t: folded.append(t) or fold_letters(t)
    )
    assert (search_box.page_summary(page).excerpt, len(folded)) == ("First", 0)
    assert (search_box.page_summary(page, "cafe noir").excerpt, len(folded)) == ("The Café Noir", 1)
