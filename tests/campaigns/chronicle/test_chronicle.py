import re

import pytest
from django.test import Client

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.finding import search_box
from campaigns.chronicle.markdown.page_text import render_page
from campaigns.chronicle.people.summary import person_summary
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import slot_answers
from campaigns.models import Page, PageVersion
from campaigns.sessions import actions as sessions
from campaigns.story.posts import actions as posts
from campaigns.story.scenes.cutting import begin_scene
from rules.engine.ink.inquiries import InquiryKind
from rules.engine.refusal import Refusal
from rules.log.cards import CardState
from rules.models import Card, Offer
from sheets.ink.debts import actions as debts
from sheets.models import Person
from tests.support.cast import client_for, in_private, picture
from tests.support.setups.chronicle_pages import (
    HANDOUT,
    NOTE,
    PERSON,
    PLACE,
    jot,
    reload_table,
    write,
)


def drawn(seat, text):
    return render_page(seat, Page(table=seat.table, text=text))


def titles(seat, query, **how):
    return [page.title for page in search_box.search_chronicle(seat, query, **how).pages]


def test_a_players_jot_is_public_the_deans_is_hidden_and_a_private_note_is_its_authors(cast):
    jot(cast.player, PLACE, "Lodge one")
    jot(cast.dean, PLACE, "Lodge two")
    jot(cast.player, NOTE, "Lodge three", private=True)
    assert (
        titles(cast.other_player, "lodge", peek=True) == titles(cast.dean, "lodge") == ["Lodge one"]
    )
    assert titles(cast.dean, "lodge", peek=True) == ["Lodge one", "Lodge two"]
    assert titles(cast.player, "lodge") == ["Lodge one", "Lodge three"]
    assert chronicle.get_or_create_page(cast.other_player, PLACE, "LODGE ONE").author == cast.player


def test_only_the_dean_writes_the_sealed_half_a_handout_or_a_recap(cast):
    lodge, diary = (
        jot(cast.player, PLACE, "The lodge"),
        jot(cast.player, NOTE, "Diary", private=True),
    )
    letter = reveals.reveal_page(cast.dean, jot(cast.dean, HANDOUT, "A letter").uid)
    assert write(cast.other_player, lodge, "Cold").text == "Cold"
    for seat, row in ((cast.player, lodge.sealed), (cast.player, letter), (cast.dean, diary)):
        with pytest.raises(Refusal, match="no longer yours"):
            write(seat, row, "Mine")


@pytest.mark.parametrize(
    "query", ["elodie", "ÉLODIE", "e\u0301lodie", "strasse", "ØRSTED", "ΟΔΟΣ", "orsted élo", "図書"]
)
def test_search_ignores_case_and_accents_in_pages_debts_and_the_log(cast, query):
    words = "Élodie Ørsted, Straße, οδός, 図書館"
    debts.record_debt(cast.player, cast.margot, words, "", owes=True)
    found = search_box.search_chronicle(cast.player, query)
    assert (len(found.pages), len(found.bonds), len(found.cards)) == (1, 1, 1)
    assert not any(vars(search_box.search_chronicle(cast.player, f"{query} nowhere")).values())


def test_search_takes_wildcards_as_nothing_and_skips_what_was_undone(cast):
    remark = posts.say(cast.player, "The bell rings")
    assert not any(vars(search_box.search_chronicle(cast.player, "%_")).values())
    assert len(search_box.search_chronicle(cast.player, "bell").cards) == 1
    cast.undo(remark)
    assert search_box.search_chronicle(cast.player, "bell").cards == ()


def test_a_link_survives_a_rename_and_shows_the_new_name(cast):
    proctor = jot(cast.player, PERSON, "The Proctor")
    assert f'{proctor.uid}/">proctor</button>' in drawn(cast.player, "Ask [[proctor]]")
    chronicle.rename_page(cast.other_player, proctor.uid, "Dr Hale")
    assert f'{proctor.uid}/">Dr Hale</button>' in drawn(cast.player, "Ask [[The Proctor]]")
    assert (Person.objects.get().name, titles(cast.player, "proctor")) == ("Dr Hale", ["Dr Hale"])


def test_a_link_to_a_hidden_page_looks_like_one_to_nothing(cast):
    jot(cast.dean, PLACE, "The crypt")
    assert drawn(cast.player, "[[The crypt]]") == drawn(cast.player, "[[The attic]]").replace(
        "attic", "crypt"
    )


def test_renaming_a_hidden_page_mends_its_links_and_forgets_its_old_name(cast):
    killer, plan = (
        jot(cast.dean, PERSON, "The killer"),
        jot(cast.dean, NOTE, "Plan", "[[the killer]] waits"),
    )
    chronicle.rename_page(cast.dean, killer.uid, "Mr Lark")
    reveals.reveal_page(cast.dean, killer.uid)
    plan.refresh_from_db()
    assert (plan.text, titles(cast.player, "killer")) == ("[[Mr Lark]] waits", [])


def test_a_handout_that_a_player_holds_does_not_learn_a_hidden_pages_new_name(cast):
    stranger, letter = (
        jot(cast.dean, PERSON, "The Stranger"),
        jot(cast.dean, HANDOUT, "A letter", "[[The Stranger]]"),
    )
    reveals.reveal_page(cast.dean, letter.uid, cast.player.uid)
    chronicle.rename_page(cast.dean, stranger.uid, "The Provost’s ghost")
    assert "ghost" not in client_for(cast.player).get(cast.url("page", letter.uid)).text


def test_a_person_is_one_person_whatever_the_case_and_punctuation(cast):
    page = jot(cast.player, PERSON, "Élodie")
    debts.record_debt(cast.player, cast.margot, "the e\u0301lodie", "", owes=True)
    chronicle.rename_page(cast.player, page.uid, "Dr Hale")
    cast.foe("DR. HALE")
    assert (Person.objects.count(), Page.objects.filter(kind=PERSON).count()) == (1, 1)
    with pytest.raises(Refusal, match="Another page"):
        chronicle.rename_page(cast.player, jot(cast.player, PERSON, "A porter").uid, "dr hale")


def test_what_was_written_of_someone_comes_back_when_an_undone_debt_does(cast):
    debts.record_debt(cast.player, cast.margot, "The Bursar", "Batels", owes=True)
    write(cast.player, Page.objects.get(kind=PERSON), "Counts the spoons")
    cast.undo(Card.objects.latest("pk"))
    debts.record_debt(cast.player, cast.margot, "The Bursar", "Battels", owes=True)
    assert Page.objects.get(kind=PERSON, removed=False).text == "Counts the spoons"


def test_words_that_arrive_late_for_a_merged_page_are_not_lost(cast):
    cast.foe("The Proctor")
    secret = jot(cast.dean, PERSON, "The Proctor")
    page = reveals.reveal_page(cast.dean, secret.uid)
    assert page.uid != secret.uid
    autosave.save_text(cast.dean, secret.sealed.uid, "text", "Typed offline", seen="")
    assert Page.objects.get(pk=page.pk).sealed.text == "Typed offline"
    with pytest.raises(Refusal, match="no longer yours"):
        autosave.save_text(cast.player, secret.sealed.uid, "text", "Mine", seen="")


def test_pasting_over_ones_own_words_keeps_them_as_a_version(cast):
    page = jot(cast.player, NOTE, "Suspects", "a")
    for text in ("a" * 500, "b" * 500):
        write(cast.player, page, text)
    assert PageVersion.objects.latest("pk").text == "a" * 500


def test_markdown_is_drawn_and_markup_stays_text(cast):
    jot(cast.player, NOTE, "<b hx-get=x>")
    html = drawn(
        cast.player,
        "*a* <script>x</script> [b](javascript:x) ![c](http://h/i.png) [[<b hx-get=x>]] `[[d]]`",
    )
    assert "<em>a</em> &lt;script&gt;" in html
    assert ">&lt;b hx-get=x&gt;</button> <code>[[d]]</code>" in html
    assert not re.search(r'<script|<img|href="javascript', html)


def test_a_foe_a_debts_other_party_and_a_page_are_one_person(cast):
    secret = jot(cast.dean, PERSON, "The Proctor", "Keeps the keys")
    write(cast.dean, secret.sealed, "He did it")
    debts.record_debt(cast.player, cast.margot, "the proctor", "A door", owes=True)
    cast.foe("The Proctor")
    write(cast.player, Page.objects.get(person__isnull=False), "Tall")
    page = reveals.reveal_page(cast.dean, secret.uid)
    assert (Person.objects.count(), titles(cast.dean, "proctor", peek=True)) == (1, ["the proctor"])
    assert (page.text, page.sealed.text) == ("Tall\n\nKeeps the keys", "He did it")


def test_a_persons_page_gathers_meetings_debts_clues_and_mentions(cast):
    for scene, happens in (
        (
            "The crypt",
            lambda: cast.foe_attacks(cast.foe("The Proctor", competence=7), cast.margot, 2),
        ),
        ("The hall", lambda: posts.say(cast.player, "Where is the Proctor’s dog?")),
        (
            "The lodge",
            lambda: debts.record_debt(cast.player, cast.margot, "The Proctor", "A door", owes=True),
        ),
        ("The quad", lambda: posts.say(cast.player, "Proctors are all alike")),
    ):
        sessions.start_session(cast.dean)
        begin_scene(cast.dean, scene)
        happens()
        sessions.end_session(cast.dean)
    mystery = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who?")
    slot_answers.answer_slot(cast.dean, mystery.slots.get(number=2).uid, "The proctor’s keys")
    cast.undo(
        slot_answers.answer_slot(cast.dean, mystery.slots.get(number=3).uid, "The Proctor’s hat")
    )
    reload_table(cast)
    found = person_summary(cast.player, Page.objects.get(kind=PERSON))
    assert (found.first.scene, found.first.session) == ("The crypt", 1)
    assert found.sessions[:3] == ((1, "met"), (2, "spoken of"), (3, "met"))
    assert (found.last.scene, found.sessions[3]) == ("The lodge", (4, "spoken of"))
    assert ([(b.title, b.about) for b in found.bonds], [c.text for c in found.clues]) == (
        [("Margot owes The Proctor", "A door")],
        ["The proctor’s keys"],
    )
    assert found.figures == ""
    page = Page.objects.get(kind=PERSON)
    assert person_summary(cast.dean, page).figures == ""
    assert "Deals 7" in person_summary(in_private(cast.dean), page).figures


def test_earlier_versions_and_deleted_pages_are_restored(cast):
    page = jot(cast.player, NOTE, "Suspects", "The Bursar")
    for text in ("The Bursar, the", "The Bursar, the Proctor"):
        write(cast.player, page, text)
    write(cast.other_player, page, "Nobody")
    assert list(PageVersion.objects.order_by("pk").values_list("text", flat=True)) == [
        "The Bursar",
        "The Bursar, the Proctor",
    ]
    chronicle.delete_page(cast.other_player, page.uid)
    assert titles(cast.player, "suspects") == []
    write(cast.player, page, "Nobody, typed meanwhile")
    chronicle.restore_page(cast.player, page.uid)
    chronicle.restore_version(
        cast.player, page.uid, PageVersion.objects.get(text__endswith="Proctor").pk
    )
    assert Page.objects.get(pk=page.pk).text == "The Bursar, the Proctor"
    assert PageVersion.objects.latest("pk").text == "Nobody, typed meanwhile"


def test_two_people_who_write_one_page_at_once_both_keep_their_words(cast):
    page = jot(cast.player, NOTE, "Suspects")
    autosave.save_text(cast.player, page.uid, "text", "The Bursar", seen="")
    autosave.save_text(cast.other_player, page.uid, "text", "The Proctor", seen="")
    shown = client_for(cast.player).get(cast.url("page", page.uid), {"edit": "on"}).text
    box = re.search(r"<textarea[^>]*>(.*)</textarea>", shown, re.DOTALL)[1]
    assert (box.split(), 'class="rival"' in shown) == (["The", "Proctor", "The", "Bursar"], False)


def test_a_handout_is_revealed_to_one_player_then_to_all_and_then_shown(cast):
    letter = jot(cast.dean, HANDOUT, "A letter", "Come at nine")
    chronicle.set_picture(cast.dean, letter.uid, picture())
    tv = f"/tv/{cast.campaign.screen_key}/"

    def sees_picture():
        players = (
            client_for(seat).get(cast.url("picture", letter.uid))
            for seat in (cast.player, cast.other_player)
        )
        return [
            each.status_code
            for each in (*players, Client().get(f"{tv}pages/{letter.uid}/picture/"))
        ]

    assert sees_picture() == [404, 404, 404]
    reveals.reveal_page(cast.dean, letter.uid, cast.player.uid)
    assert sees_picture() == [200, 404, 404]
    assert list(Offer.objects.filter(removed=False).values_list("subject", flat=True)) == [
        cast.player.uid
    ]
    with pytest.raises(Refusal, match="Reveal it first"):
        reveals.show_on_tv(cast.dean, letter.uid)
    reveals.reveal_page(cast.dean, letter.uid)
    reveals.mark_read(cast.player, letter.uid)
    assert list(Offer.objects.filter(removed=False).values_list("subject", flat=True)) == [
        cast.other_player.uid
    ]
    reveals.show_on_tv(cast.dean, letter.uid)
    assert (sees_picture(), "Come at nine" in Client().get(tv).text) == ([200, 200, 200], True)
    cast.roll(3)
    assert "Come at nine" not in Client().get(tv).text


def test_whoever_has_a_deleted_page_open_is_told_and_so_is_the_log(cast):
    page, own = jot(cast.player, NOTE, "Suspects"), jot(cast.player, NOTE, "Mine", private=True)
    for each in (page, own):
        chronicle.delete_page(cast.player, each.uid)
    assert CardState.of(Card.objects.last()).headline.startswith("Pat deletes a page (Suspects")
    oli = client_for(cast.other_player)
    assert "Restore it" in oli.get(cast.url("page", page.uid)).text
    assert "<textarea" in oli.get(cast.url("page", page.uid), {"edit": "on"}).text
    assert oli.get(cast.url("page", own.uid)).status_code == 422
