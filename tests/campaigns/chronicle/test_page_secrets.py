"""What the Dean jots stays hidden, and what slipped out can be erased."""

import gzip
import io

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.versions import erasure
from campaigns.files.exporting import export_campaign
from campaigns.models import Page, PageVersion, Picture
from campaigns.sessions import actions as sessions
from rules.engine.refusal import Refusal
from rules.models import Card, EditConflict
from sheets.ink.debts import actions as debts
from tests.support.cast import client_for, picture
from tests.support.setups.chronicle_pages import (
    HANDOUT,
    NOTE,
    PERSON,
    PLACE,
    jot,
    linked_uids,
    text_of,
    write,
)

KINDS = [PERSON, PLACE, Page.Kind.CLUE, NOTE, HANDOUT]
# Too long for a random uid or token to contain by chance.
SECRET = "zqxsecretword"


def exported(cast):
    file = io.BytesIO()
    export_campaign(cast.dean, file)
    return gzip.decompress(file.getvalue()).decode().lower()


@pytest.mark.parametrize("shown_to", ["everyone", "one player"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_deans_jot_never_opens_a_page_that_a_player_can_read(cast, kind, shown_to):
    known = jot(cast.dean, kind, "The Chaplain")
    players = [cast.player.uid] if shown_to == "one player" else []
    reveals.reveal_page(cast.dean, known.uid, *players)
    for _ in range(2):
        reply = client_for(cast.dean).post(cast.url("jot"), {"q": "chaplain", "kind": kind}).text
    page = Page.objects.filter(kind=kind).exclude(pk=known.pk).get()
    assert (page.hidden, page.confidants) == (True, [])
    assert f'data-row="{page.uid}"' in reply
    assert ("The table has its own page" in reply) == (shown_to == "everyone")


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_a_player_cannot_tell_a_hidden_pages_name_from_any_other(cast, kind, monkeypatch):
    secret = jot(cast.dean, kind, "Aaa", SECRET)
    for title in ("Bbb", "Ccc"):
        jot(cast.dean, kind, title, SECRET)
    monkeypatch.setattr(chronicle, "MAX_PAGES", Page.objects.count())
    made = jot(cast.player, kind, "Aaa")
    assert (made.text, made.uid == secret.uid, text_of(secret)) == ("", False, SECRET)
    chronicle.rename_page(cast.player, made.uid, "Bbb")
    debts.record_debt(cast.player, cast.margot, "Ccc", "", owes=True)
    for page in Page.objects.filter(hidden=False):
        assert SECRET not in client_for(cast.player).get(cast.url("page", page.uid)).text


def test_the_dean_erases_a_secret_from_every_part_of_a_pages_history(cast):
    page = jot(cast.player, PERSON, f"{SECRET} the killer", "Tall")
    note = jot(cast.player, NOTE, "Suspects", f"[[{SECRET} the killer]]")
    write(cast.dean, page, f"Tall. {SECRET}")
    write(cast.dean, page.sealed, "First thought")
    write(cast.dean, page.sealed, "Second thought")
    for removed in (True, False):
        EditConflict.objects.create(
            table=cast.table, row=page.uid, field="text", text=SECRET, removed=removed
        )
    chronicle.set_picture(cast.dean, page.uid, picture())
    chronicle.set_picture(cast.dean, page.uid, None)
    write(cast.other_player, page, "Tall")
    chronicle.rename_page(cast.dean, page.uid, "The Chaplain")

    url = cast.url("erase_versions", page.uid)
    assert url not in client_for(cast.player).get(cast.url("versions", page.uid)).text
    assert client_for(cast.player).post(url).status_code == 422
    assert "no earlier versions" in client_for(cast.dean).post(url).text
    assert SECRET not in exported(cast)
    assert (text_of(page), linked_uids(cast.player, note)) == ("Tall", [page.uid])
    assert (Picture.objects.count(), PageVersion.objects.get().text) == (0, "First thought")
    client_for(cast.dean).post(url, {"sealed": "on"})
    assert (PageVersion.objects.count(), text_of(page.sealed)) == (0, "Second thought")


def test_one_version_can_be_erased_and_only_through_its_own_page(cast):
    page, other = jot(cast.player, NOTE, "One", SECRET), jot(cast.player, NOTE, "Two")
    write(cast.dean, page, "Kept")
    write(cast.other_player, page, "Now")
    number = PageVersion.objects.get(text=SECRET).pk
    with pytest.raises(Refusal, match="no such version"):
        erasure.erase_version(cast.dean, other.uid, number)
    client_for(cast.dean).post(cast.url("erase_versions", page.uid), {"version": number})
    assert PageVersion.objects.get().text == "Kept"


def test_a_deleted_page_is_erased_with_its_sealed_half_and_its_picture(cast):
    page = reveals.reveal_page(cast.dean, jot(cast.dean, PLACE, "The crypt", SECRET).uid)
    jot(cast.player, NOTE, "Suspects", "[[The crypt]]")
    chronicle.rename_page(cast.dean, page.uid, f"{SECRET}’s tomb")
    write(cast.dean, page, f"{SECRET} again")
    write(cast.dean, page.sealed, f"{SECRET} under seal")
    chronicle.set_picture(cast.dean, page.uid, picture())
    with pytest.raises(Refusal, match="no longer in the Chronicle"):
        erasure.erase_page(cast.dean, page.uid)
    chronicle.delete_page(cast.dean, page.uid)
    with pytest.raises(Refusal, match="Only the Dean"):
        erasure.erase_page(cast.player, page.uid)
    assert "Nothing has been" in client_for(cast.dean).post(cast.url("erase_page", page.uid)).text
    assert (SECRET in exported(cast), Picture.objects.count()) == (False, 0)
    with pytest.raises(Refusal, match="no longer"):
        write(cast.player, page, "Late words")


def test_only_its_author_erases_a_private_note(cast):
    diary = write(cast.player, jot(cast.player, NOTE, "Diary", SECRET, private=True), "Dull")
    with pytest.raises(Refusal, match="no longer in the Chronicle"):
        erasure.erase_history(cast.dean, diary.uid)
    erasure.erase_history(cast.player, diary.uid)
    assert not PageVersion.objects.exists()


def test_a_recap_keeps_the_deans_words_though_its_history_is_erased(cast):
    sessions.start_session(cast.dean)
    recap = write(cast.dean, sessions.end_session(cast.dean), "In my own words")
    erasure.erase_history(cast.dean, recap.uid)
    cast.undo(Card.objects.latest("position"))
    assert sessions.end_session(cast.dean).text == "In my own words"
