"""Which page a name means, as names pass from one page to another."""

import pytest

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import page_names, reveals
from campaigns.chronicle.finding import search_box
from campaigns.chronicle.page_names import rows_with_link_names
from campaigns.chronicle.people.summary import person_summary
from campaigns.chronicle.versions import erasure
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import slot_answers
from campaigns.models import Page, PageVersion
from campaigns.models.chronicle import TEXT_LENGTH
from campaigns.sessions import actions as sessions
from campaigns.story.posts import actions as posts
from rules.engine.ink.inquiries import InquiryKind
from rules.engine.refusal import Refusal
from rules.models import EditConflict
from sheets.ink.debts import actions as debts
from sheets.models import Person
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import (
    HANDOUT,
    NOTE,
    PERSON,
    PLACE,
    jot,
    linked_uids,
    reload_table,
    text_of,
    write,
)

NEWCOMERS = {
    "jotted": lambda cast: jot(cast.other_player, PERSON, "lady ash"),
    "owed": lambda cast: debts.record_debt(cast.player, cast.margot, "Lady Ash", "", owes=True),
    "fought": lambda cast: cast.foe("Lady Ash"),
    "revealed": lambda cast: reveals.reveal_page(cast.dean, jot(cast.dean, PERSON, "Lady Ash").uid),
    "renamed": lambda cast: chronicle.rename_page(
        cast.player, jot(cast.player, PERSON, "A stranger").uid, "Lady Ash"
    ),
}


def countess(cast):
    page = jot(cast.player, PERSON, "Lady Ash")
    chronicle.rename_page(cast.player, page.uid, "The Countess")
    return page


def mentions(cast, page):
    reload_table(cast)
    found = person_summary(cast.player, Page.objects.get(pk=page.pk))
    return [card.state.text for _, card in found.mentions]


@pytest.mark.parametrize("names", [("मीरा", "मोर"), ("Rene", "René"), ("René", "Rene")])
def test_names_that_search_alike_are_two_people_with_their_own_links_and_mentions(cast, names):
    one, other = (jot(cast.player, PERSON, name) for name in names)
    for name in names:
        posts.say(cast.player, f"Ask {name}!")
    note = jot(cast.player, NOTE, "Both", "[[{}]] and [[{}]]".format(*names))
    assert linked_uids(cast.player, note) == [one.uid, other.uid]
    assert [mentions(cast, each) for each in (one, other)] == [[f"Ask {n}!"] for n in names]
    owed = [debts.record_debt(cast.player, cast.margot, name, "", owes=True) for name in names]
    assert [debt.creditor for debt in owed] == [one.person, other.person]
    assert {one.uid, other.uid} <= {
        p.uid for p in search_box.search_chronicle(cast.player, names[0]).pages
    }


def test_a_link_or_mention_may_lack_accents_but_not_differ_in_its_vowels(cast):
    elodie, mira = jot(cast.player, PERSON, "Élodie Ørsted"), jot(cast.player, PERSON, "मीरा")
    note = jot(cast.player, NOTE, "Both", "[[elodie orsted]] [[मोर]]")
    posts.say(cast.player, "Elodie Orsted, मोर")
    assert (len(mentions(cast, elodie)), mentions(cast, mira)) == (1, [])
    assert linked_uids(cast.player, note) == [elodie.uid]
    jot(cast.player, PERSON, "Èlodie Ørsted")
    assert linked_uids(cast.player, note) == []


def test_of_pages_that_share_a_name_the_one_that_had_the_links_keeps_them(cast):
    jot(cast.player, PLACE, "Ash")
    newer, note = jot(cast.player, PERSON, "Ash"), jot(cast.player, NOTE, "Notes", "[[Ash]]")
    # As in a database from before the times of naming were kept.
    Page.objects.update(named_at={})
    assert linked_uids(cast.player, note) == [newer.uid]
    jot(cast.player, NOTE, "Ash")
    jot(cast.player, NOTE, "Ash", private=True)
    chronicle.rename_page(cast.player, newer.uid, "ASH")
    assert linked_uids(cast.player, note) == [newer.uid]


@pytest.mark.parametrize("newcomer", NEWCOMERS.values(), ids=NEWCOMERS)
def test_a_new_lady_ash_is_a_new_person_and_old_links_keep_their_target(cast, newcomer):
    sessions.start_session(cast.dean)
    debts.record_debt(cast.player, cast.margot, "Lady Ash", "", owes=True)
    old, recap = Page.objects.get(kind=PERSON), sessions.end_session(cast.dean)
    note = jot(cast.player, NOTE, "Suspects", "First [[lady ash]]")
    write(cast.other_player, note, "Then [[Lady Ash]]")
    write(cast.dean, note.sealed, "[[Lady Ash]] did it")
    diary = jot(cast.player, NOTE, "Diary", "[[Lady Ash]]", private=True)
    plan = jot(cast.dean, NOTE, "Plan", "[[Lady Ash]]")
    own = jot(cast.dean, NOTE, "Mine", "[[Lady Ash]]", private=True)
    chronicle.rename_page(cast.player, old.uid, "The Countess [dead]")
    newcomer(cast)

    new = Page.objects.filter(kind=PERSON, removed=False).exclude(pk=old.pk).get()
    assert Person.objects.count() == 2
    for page in (note, recap, diary):
        assert linked_uids(cast.player, page) == [old.uid]
    assert linked_uids(cast.dean, plan) == linked_uids(cast.dean, own) == [old.uid]
    assert linked_uids(cast.dean, note, "sealed_half") == [old.uid]
    chronicle.restore_version(cast.player, note.uid, PageVersion.objects.get(row=note.uid).pk)
    assert (text_of(note)[:5], linked_uids(cast.player, note)) == ("First", [old.uid])
    assert linked_uids(cast.player, write(cast.player, note, "[[Lady Ash]]")) == [new.uid]
    assert {old.uid, new.uid} <= {
        p.uid for p in search_box.search_chronicle(cast.player, "lady ash").pages
    }


def test_what_was_said_of_a_name_belongs_to_whoever_had_it_then(cast):
    mystery = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who?")

    def say(number, words):
        posts.say(cast.player, words)
        slot_answers.answer_slot(cast.dean, mystery.slots.get(number=number).uid, words)

    old = countess(cast)
    say(2, "Lady Ash lied")
    new = jot(cast.player, PERSON, "Lady Ash")
    say(3, "Lady Ash arrives")
    chronicle.rename_page(cast.player, new.uid, "The Baroness")
    reload_table(cast)
    for page, words in ((old, "Lady Ash lied"), (new, "Lady Ash arrives")):
        found = person_summary(cast.player, Page.objects.get(pk=page.pk))
        assert (found.mention_count, [clue.text for clue in found.clues]) == (2, [words])


def test_a_hidden_page_that_takes_a_former_name_changes_nothing_for_players(cast):
    old, note = countess(cast), jot(cast.player, NOTE, "Suspects", "[[Lady Ash]]")
    before = list(Page.objects.values())
    new = jot(cast.dean, PERSON, "Lady Ash")
    plan = jot(cast.dean, NOTE, "Plan", "[[Lady Ash]]")
    assert list(Page.objects.filter(hidden=False).values()) == before
    reveals.reveal_page(cast.dean, new.uid, cast.player.uid)
    assert linked_uids(cast.player, note) == [old.uid]
    reveals.reveal_page(cast.dean, plan.uid)
    assert (linked_uids(cast.other_player, plan), text_of(plan)) == ([], "[[Lady Ash]]")
    reveals.reveal_page(cast.dean, new.uid)
    assert (linked_uids(cast.player, note), linked_uids(cast.player, plan)) == (
        [old.uid],
        [new.uid],
    )


def test_a_hidden_pages_new_name_reaches_its_versions_but_nobody_who_cannot_see_it(cast):
    secret = jot(cast.dean, PERSON, "The Stranger")
    plan = write(cast.dean, jot(cast.dean, NOTE, "Plan", "[[The Stranger]]"), "Nothing")
    held = jot(cast.dean, HANDOUT, "A letter", "[[The Stranger]]")
    reveals.reveal_page(cast.dean, held.uid, cast.player.uid)
    texts = [jot(cast.player, NOTE, "N", "[[The Stranger]]", private=it) for it in (True, False)]
    chronicle.rename_page(cast.dean, secret.uid, "The ghost")
    assert {text_of(each) for each in (held, *texts)} == {"[[The Stranger]]"}
    assert PageVersion.objects.get(row=plan.uid).text == "[[The ghost]]"


def test_links_to_a_deleted_page_wait_for_it(cast):
    old, note = countess(cast), jot(cast.player, NOTE, "Suspects", "[[Lady Ash]]")
    chronicle.delete_page(cast.player, old.uid)
    jot(cast.player, PERSON, "Lady Ash")
    chronicle.restore_page(cast.player, old.uid)
    assert linked_uids(cast.player, note) == [old.uid]


def test_rewriting_a_link_never_makes_a_page_too_long_to_save(cast):
    countess(cast)
    note = jot(cast.player, NOTE, "Full", "[[Lady Ash]]".ljust(TEXT_LENGTH, "a"))
    jot(cast.player, PERSON, "Lady Ash")
    assert len(text_of(note)) == TEXT_LENGTH


def test_a_page_remembers_a_bounded_number_of_names(cast, monkeypatch):
    monkeypatch.setattr(page_names, "MAX_NAMES", 2)
    page = countess(cast)
    shown = client_for(cast.player).get(cast.url("versions", page.uid)).text
    assert "once called Lady Ash." in shown
    with pytest.raises(Refusal, match="renamed too often"):
        chronicle.rename_page(cast.player, page.uid, "The Queen")
    erasure.erase_history(cast.dean, page.uid)
    chronicle.rename_page(cast.player, page.uid, "The Queen")
    assert list(Page.objects.get(pk=page.pk).names) == ["The Countess", "The Queen"]


def test_a_person_with_very_many_former_names_still_has_a_page(cast):
    page = jot(cast.player, PERSON, "Hale")
    Page.objects.filter(pk=page.pk).update(former_titles=[f"Name {n}" for n in range(1200)])
    posts.say(cast.player, "Ask Hale")
    assert mentions(cast, page) == ["Ask Hale"]


def test_reading_links_stops_at_a_limit():
    pages = [Page(text="[[a]] and [[b]]")] * 9
    assert [len(links) for _, links in rows_with_link_names(pages, most=25)] == [2, 2, 2]


def test_a_conflict_keeps_its_links_target(cast):
    old, note = countess(cast), jot(cast.player, NOTE, "Suspects", "[[Lady Ash]] is tall")
    for seat, word in ((cast.player, "short"), (cast.other_player, "thin")):
        autosave.save_text(seat, note.uid, "text", f"[[Lady Ash]] is {word}", seen=note.text)
    jot(cast.player, PERSON, "Lady Ash")
    assert "<mark>short" in client_for(cast.player).get(cast.url("page", note.uid)).text
    autosave.resolve_conflict(cast.player, EditConflict.objects.get().uid, keep=True)
    assert (text_of(note), linked_uids(cast.player, note)) == (
        "[[The Countess]] is short",
        [old.uid],
    )
