"""Reading and searching stay cheap in the largest Chronicle."""

from campaigns.chronicle import finding
from campaigns.models import Page


def test_a_glimpse_folds_a_page_once_and_only_for_a_search(monkeypatch):
    page, folded = Page(text="\nFirst\n" + "café\n" * 3000 + "The Café Noir\nLast"), []
    fold_letters = finding.fold_letters
    monkeypatch.setattr(finding, "fold_letters", lambda t: folded.append(t) or fold_letters(t))
    assert (finding.listed(page).excerpt, len(folded)) == ("First", 0)
    assert (finding.listed(page, "cafe noir").excerpt, len(folded)) == ("The Café Noir", 1)
