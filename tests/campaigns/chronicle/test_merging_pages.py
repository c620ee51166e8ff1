"""A revealed page joins the table's page of the same kind and name."""

import pytest

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.models import Page, PageVersion
from campaigns.models.chronicle import TEXT_LENGTH
from rules.engine.refusal import Refusal
from rules.models import Offer
from tests.support.cast import client_for, picture
from tests.support.setups.chronicle_pages import HANDOUT, NOTE, PERSON, PLACE, jot, text_of, write


@pytest.mark.parametrize("kind", [PERSON, PLACE, Page.Kind.CLUE, NOTE, HANDOUT])
def test_a_join_keeps_both_texts_both_sealed_halves_both_pictures_and_the_drafts(cast, kind):
    known = reveals.reveal_page(cast.dean, jot(cast.dean, kind, "The Crypt", "Cold").uid)
    secret = write(cast.dean, jot(cast.dean, kind, "crypt", "A draft"), "Flooded")
    for page, sealed in ((known, "One"), (secret, "Two")):
        write(cast.dean, page.sealed, sealed)
        chronicle.set_picture(cast.dean, page.uid, picture((30, 20)))
        page.refresh_from_db()
    reveals.reveal_page(cast.dean, secret.uid, cast.player.uid)
    assert "joins it" in client_for(cast.dean).get(cast.url("reveal_page", secret.uid)).text
    reveals.reveal_page(cast.dean, secret.uid)

    page = Page.objects.get(kind=kind, removed=False)
    assert (page, page.text, page.sealed.text) == (known, "Cold\n\nFlooded", "One\n\nTwo")
    assert (page.picture, PageVersion.objects.get(row=page.uid).picture) == (
        secret.picture,
        known.picture,
    )
    assert PageVersion.objects.get(row=page.sealed.uid).text == "A draft"
    assert {offer.about for offer in Offer.objects.filter(removed=False)} == {page.uid}
    assert "Cold" in client_for(cast.player).get(cast.url("page", secret.uid)).text
    autosave.save_text(cast.dean, secret.sealed.uid, "text", "Two, typed late", seen="Two")
    assert "typed late" in text_of(page.sealed)


def test_a_private_note_a_deleted_page_and_another_kind_of_page_are_not_joined(cast):
    others = [
        jot(cast.player, NOTE, "Plan", "Theirs", private=True),
        jot(cast.dean, NOTE, "Plan", "Theirs", private=True),
        jot(cast.player, PLACE, "Plan", "Theirs"),
        jot(cast.player, NOTE, "Plán", "Theirs"),
        jot(cast.player, NOTE, "Plan", "Theirs"),
    ]
    chronicle.delete_page(cast.player, others[-1].uid)
    secret = jot(cast.dean, NOTE, "Plan", "Mine")
    assert reveals.reveal_page(cast.dean, secret.uid) == secret
    assert ({text_of(each) for each in others}, text_of(secret)) == ({"Theirs"}, "Mine")


def test_pages_too_long_to_join_are_both_left_as_they_were(cast):
    known = jot(cast.player, PLACE, "Crypt", "a" * TEXT_LENGTH)
    secret = jot(cast.dean, PLACE, "Crypt", "Flooded")
    with pytest.raises(Refusal, match="Shorten or rename one"):
        reveals.reveal_page(cast.dean, secret.uid)
    assert (len(text_of(known)), text_of(secret), secret.hidden) == (TEXT_LENGTH, "Flooded", True)
