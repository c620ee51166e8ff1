import re

import pytest
from django.test import Client

from campaigns.autosave import actions as autosave
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import searches, slot_answers
from campaigns.inquiries.cards import GuessCard
from campaigns.models.inquiries import Inquiry, SearchAttempt, Slot, SlotSecret
from campaigns.sessions import actions as sessions
from rules.engine.dice import ScriptedDice
from rules.engine.ink.inquiries import SLOTS, Currency, InquiryKind
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Card, Offer
from rules.packs.ink.loading import starter
from sheets.ink.amending import actions as amending
from sheets.ink.fights import encounters
from sheets.ink.fights.bestiary import staged_encounters
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.log.cards import RollCard
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.timekeeping import actions as timekeeping
from sheets.models import Person, Spell
from tests.support import dice
from tests.support.cast import character_state, client_for, state_of


class Case:
    """An inquiry, searched by Margot. Slots go by their numbers."""

    def __init__(self, cast, inquiry):
        self.cast, self.uid = cast, inquiry.uid
        self.slots = dict(inquiry.slots.values_list("number", "uid"))

    def __getitem__(self, number):
        return Slot.objects.get(uid=self.slots[number])

    def seal(self, number, text, field="answer"):
        autosave.save_text(self.cast.dean, self[number].sealed.uid, field, text, seen="")

    def search(self, number, face, *secret, corvin=False):
        cast, dice = self.cast, ScriptedDice(face, house=ScriptedDice(*secret))
        seat, scholar = (cast.other_player, cast.corvin) if corvin else (cast.player, cast.margot)
        return searches.roll_search(seat, self.slots[number], scholar, RollChoices(), dice)

    def hint(self, number, points, currency, *secret):
        cast, slot = self.cast, self.slots[number]
        return searches.buy_hint(
            cast.player, slot, cast.margot, points, currency, ScriptedDice(*secret)
        )

    def guess(self, attempt, number):
        return searches.lock_guess(self.cast.player, attempt.uid, number)

    def find(self, *numbers):
        for number in numbers:
            card = self.guess(self.search(number, 5, 50), 50)
        return card

    def miss(self, number):
        attempt = self.search(number, 5, 50)
        self.guess(attempt, 56)
        return attempt

    def tell(self, number, text, seat=None, **how):
        return slot_answers.answer_slot(seat or self.cast.dean, self.slots[number], text, **how)


@pytest.fixture
def case(cast):
    return Case(
        cast, inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who drowned the Provost?")
    )


@pytest.fixture
def study(cast):
    cast.set(cast.margot, spell_slots=1)
    return Case(
        cast,
        inquiries.open_inquiry(cast.player, InquiryKind.SPELL, "Inkfall", scholar_uid=cast.margot),
    )


def waiting():
    return list(Offer.objects.filter(removed=False).values_list("kind", "subject"))


def test_c1_the_conclusion_comes_last_and_costs_one_scholar_8_rest(cast, case):
    case.seal(5, "The Bursar")
    case.find(4, 2)
    with pytest.raises(Refusal, match="Every other slot"):
        slot_answers.buy_last_slot(cast.player, case.slots[5], cast.margot)
    with pytest.raises(Refusal, match="cannot be searched"):
        case.search(5, 5, 50)
    searches.accept_unverified(cast.player, case.miss(3).uid)
    with pytest.raises(Refusal, match="8 Rest"):
        slot_answers.buy_last_slot(cast.player, case.slots[5], cast.margot)
    slot_answers.buy_last_slot(cast.other_player, case.slots[5], cast.corvin)
    assert (character_state(cast.corvin).rest, case[5].text) == (2, "")
    case.tell(5, "", sealed="answer")
    assert (case[5].text, Inquiry.objects.get().closed) == ("The Bursar", True)


def test_c1_a_player_opens_research_but_no_mystery_and_nothing_hidden(cast):
    inquiries.open_inquiry(
        cast.player, InquiryKind.RESEARCH, "Why does ink run?", scholar_uid=cast.margot
    )
    for kind, hidden in ((InquiryKind.MYSTERY, False), (InquiryKind.RESEARCH, True)):
        with pytest.raises(Refusal, match="Only the Dean"):
            inquiries.open_inquiry(
                cast.player, kind, "Who?", scholar_uid=cast.margot, hidden=hidden
            )
    assert [slot.label for slot in Slot.objects.all()][1:3] == ["Hypothesis", "Experiment"]


def test_c2_a_hit_tells_the_prepared_answer_or_asks_the_dean_for_one(cast, case):
    case.seal(2, "The second ledger")
    attempt = case.search(2, 5, 50)
    assert waiting() == [("guess", cast.margot)]
    assert GuessCard.of(case.guess(attempt, 45)).answer == case[2].text == "The second ledger"
    assert waiting() == []
    case.find(3)
    assert (case[3].fill, waiting()) == ("found", [("answer", "dean")])
    with pytest.raises(Refusal, match="Only the Dean"):
        case.tell(3, "A ewer", cast.player)
    case.tell(3, "A ewer")
    assert (case[3].text, waiting()) == ("A ewer", [])


@pytest.mark.parametrize(("face", "verdict"), [(1, "1, Reach 2"), (8, "8, Reach 8")])
def test_c2_a_search_says_its_reach_and_neither_fails_nor_succeeds(case, face, verdict):
    assert RollCard.of(case.search(2, face, 50).test).verdict == verdict


def test_c2_the_window_uses_the_total_at_the_lock_which_closes_the_test(cast, case):
    attempt = case.search(2, 2, 50)
    cast.corvin_rolls(7, helps=attempt.test.uid)
    assert GuessCard.of(case.guess(attempt, 53)).hit
    with pytest.raises(Refusal, match="Only the Dean can amend"):
        amending.spend_serendipity(cast.player, attempt.test.uid)
    with pytest.raises(AlreadyDone):
        searches.lock_guess(cast.dean, attempt.uid, 10)


def test_c2_a_guess_needs_its_test_its_own_scholar_and_a_number_on_the_line(cast, case):
    attempt = case.hint(2, 1, Currency.HOURS, 50)
    with pytest.raises(Refusal, match="Search test first"):
        case.guess(attempt, 50)
    case.search(2, 5)
    with pytest.raises(AlreadyDone):
        case.search(2, 9)
    with pytest.raises(Refusal, match="do not play"):
        searches.lock_guess(cast.other_player, attempt.uid, 50)
    for number in (0, 101):
        with pytest.raises(Refusal, match="1 to 100"):
            case.guess(attempt, number)


def test_c2_a_find_ends_everyone_elses_search_of_that_slot(cast, case):
    case.search(2, 3, 9, corvin=True)
    case.seal(2, "The second ledger")
    found = case.find(2)
    assert waiting() == []
    cast.undo(found)
    assert sorted(kind for kind, _ in waiting()) == ["guess", "guess"]


@pytest.mark.parametrize(
    ("currency", "stress", "rest"),
    [(Currency.STRESS, 1, 10), (Currency.HOURS, 0, 10), (Currency.REST, 0, 2)],
)
def test_c3_one_hint_an_attempt_in_any_currency(cast, case, currency, stress, rest):
    assert str(case.hint(2, 1, currency, 62).left) == "51–100"
    assert (character_state(cast.margot).stress, character_state(cast.margot).rest) == (
        stress,
        rest,
    )
    with pytest.raises(Refusal, match="only one hint"):
        case.hint(2, 3, Currency.HOURS)


def test_c3_rest_is_paid_in_parts_across_sessions_and_tells_nothing_until_the_last(cast, case):
    sessions.start_session(cast.dean)
    assert str(case.hint(2, 2, Currency.REST, 62).left) == "1–100"
    with pytest.raises(Refusal, match="8 Rest, and Margot has 2"):
        case.hint(2, 2, Currency.REST)
    with pytest.raises(Refusal, match="partly paid"):
        case.hint(2, 2, Currency.STRESS)
    sessions.end_session(cast.dean)
    timekeeping.pass_hours(cast.dean, 6, [cast.margot])
    assert str(case.hint(2, 2, Currency.REST).left) == "34–66"


def test_c4_after_a_miss_that_scholar_waits_for_another_day_or_the_dean(cast, case):
    first = case.miss(2)
    with pytest.raises(Refusal, match="another day"):
        case.search(2, 5, 50)
    case.search(3, 5, 50)
    case.search(2, 3, 9, corvin=True)
    searches.waive_wait(cast.dean, first.uid)
    case.miss(2)
    timekeeping.new_day(cast.dean)
    assert case.search(2, 5, 17).secret == 17


def test_c4_an_unverified_slot_costs_3_rest_and_can_be_searched_again(cast, case):
    case.seal(2, "The second ledger")
    case.seal(2, "An old grudge", "false_lead")
    attempt = case.miss(2)
    searches.accept_unverified(cast.player, attempt.uid)
    assert (character_state(cast.margot).rest, case[2].fill, case[2].text) == (7, "unverified", "")
    with pytest.raises(Refusal, match="only after a miss"):
        searches.accept_unverified(cast.player, attempt.uid)
    case.tell(2, "", sealed="false_lead")
    assert (case[2].text, case[2].sealed.truth) == ("An old grudge", False)
    timekeeping.new_day(cast.dean)
    case.find(2)
    assert (case[2].fill, case[2].text) == ("found", "The second ledger")


def test_undoing_a_guess_draws_a_new_secret_within_the_hint(cast, case):
    case.hint(2, 3, Currency.HOURS, 62)
    attempt = case.search(2, 5)
    missed = case.guess(attempt, 75)
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(missed, cast.player)
    dice.load(20)
    cast.undo(missed)
    assert (SearchAttempt.objects.get().secret, waiting()) == (70, [("guess", cast.margot)])


def test_undoing_a_hint_draws_a_new_secret_from_the_whole_line(cast, case):
    case.search(2, 5, 62)
    case.hint(2, 3, Currency.STRESS)
    dice.load(9)
    cast.undo(Card.objects.latest("pk"), cast.player)
    assert (SearchAttempt.objects.get().secret, character_state(cast.margot).stress) == (9, 0)


def test_putting_an_inquiry_aside_is_no_way_to_keep_a_hint_for_nothing(cast, study):
    study.search(2, 5, 62)
    study.hint(2, 3, Currency.STRESS)
    hint = Card.objects.latest("pk")
    inquiries.set_closed(cast.player, study.uid, closed=True)
    with pytest.raises(Refusal, match="depends on it"):
        cast.undo(hint, cast.player)


def test_an_old_miss_cannot_be_reopened_once_the_slot_is_found(cast, case):
    missed = case.guess(case.search(2, 5, 50), 99)
    searches.lock_guess(cast.other_player, case.search(2, 5, 50, corvin=True).uid, 50)
    with pytest.raises(Refusal, match="depends on it"):
        cast.undo(missed)


def test_an_undone_answer_is_not_repeated(cast, case):
    case.seal(5, "zqxsecret")
    cast.undo(case.tell(5, "", sealed="answer"))
    assert "zqxsecret" not in sent_to_players(cast, case)


def test_a_false_lead_never_replaces_what_was_found_meanwhile(cast, case):
    case.seal(2, "The second ledger")
    case.seal(2, "An old grudge", "false_lead")
    searches.accept_unverified(cast.player, case.miss(2).uid)
    case.tell(2, "A grudge", truth=False)
    case.tell(2, "An old grudge")
    assert case[2].sealed.truth is False
    searches.lock_guess(cast.other_player, case.search(2, 5, 50, corvin=True).uid, 50)
    for late in ({"sealed": "false_lead"}, {"seen": "unverified"}):
        with pytest.raises(Refusal, match="changed meanwhile"):
            case.tell(2, "A lie", **late)


def test_an_amended_search_is_still_a_search(cast, case):
    cast.learn(cast.margot, "Savant")
    test = case.search(2, 5, 50).test
    amending.amend_test(cast.dean, test.uid, RollChoices(skill=cast.rhetoric), ScriptedDice(2))
    assert state_of(test).roll.breakdown.total == 8


def test_g2_a_spell_inquiry_needs_an_empty_slot(cast):
    with pytest.raises(Refusal, match="empty Spell Slot"):
        inquiries.open_inquiry(cast.player, InquiryKind.SPELL, "Inkfall", scholar_uid=cast.margot)


def test_g2_elements_are_chosen_rolled_or_filled_in_and_learning_takes_8_rest(cast, study):
    slot_answers.set_rolled(cast.dean, study.slots[3], rolled=True)
    study.find(5)
    assert waiting() == [("answer", cast.margot)]
    with pytest.raises(Refusal, match="Only the Dean"):
        study.tell(5, "Moving", cast.other_player)
    study.tell(5, "Rending", cast.player)
    dice.load(5)
    study.find(3)
    study.tell(2, "Sudden")
    with pytest.raises(Refusal, match="all four"):
        slot_answers.learn_spell(cast.player, study.uid, harms=True)
    study.find(4)
    study.tell(4, "A torn leaf", cast.player)
    slot_answers.learn_spell(cast.player, study.uid, harms=True)
    spell = Spell.objects.get()
    assert (spell.name, str(spell.elements), spell.harms) == (
        "Inkfall",
        "Sudden · Area · A torn leaf · Rending",
        True,
    )
    assert character_state(cast.margot).rest == 2
    with pytest.raises(Refusal, match="learned once"):
        slot_answers.learn_spell(cast.player, study.uid, harms=True)
    with pytest.raises(Refusal, match="has been learned"):
        inquiries.set_closed(cast.dean, study.uid, closed=False)


def test_g2_elements_are_rolled_and_learned_whatever_their_labels(cast, study, monkeypatch):
    monkeypatch.setitem(SLOTS, InquiryKind.SPELL, ("Nom", "Rituel", "Cible", "Composant", "Effet"))
    slot_answers.set_rolled(cast.dean, study.slots[3], rolled=True)
    dice.load(5)
    study.find(3)
    for number, text in ((2, "Sudden"), (4, "A torn leaf"), (5, "Rending")):
        study.tell(number, text)
    slot_answers.learn_spell(cast.player, study.uid, harms=True)
    assert str(Spell.objects.get().elements) == "Sudden · Area · A torn leaf · Rending"


def test_c1_the_last_element_is_bought_for_8_rest_if_the_dean_says_so(cast):
    set_switch(cast.dean, "learning_a_spell", "three_searches")
    cast.set(cast.margot, spell_slots=1)
    study = Case(
        cast,
        inquiries.open_inquiry(
            cast.player, InquiryKind.SPELL, "", scholar_uid=cast.margot, key="stet"
        ),
    )
    study.find(5, 2, 4)
    with pytest.raises(Refusal, match="cannot be searched"):
        study.search(3, 5, 50)
    slot_answers.buy_last_slot(cast.player, study.slots[3], cast.margot)
    slot_answers.learn_spell(cast.player, study.uid, harms=False)
    assert (
        str(Spell.objects.get(name="Stet").elements) == "Meditative · Touched · Written · Healing"
    )
    assert character_state(cast.margot).rest == 2


def test_spellweaver_fills_one_element_of_its_holders_choice(cast, study):
    cast.learn(cast.margot, "Spellweaver")
    slot_answers.fill_element_for_free(cast.player, study.slots[4])
    assert (study[4].fill, character_state(cast.margot).rest) == ("found", 10)
    with pytest.raises(Refusal, match="for free"):
        slot_answers.fill_element_for_free(cast.player, study.slots[2])


def test_spellweaver_does_nothing_for_a_mystery_or_anothers_spell(cast, case, study):
    cast.learn(cast.corvin, "Spellweaver")
    for slot in (case.slots[2], study.slots[2]):
        with pytest.raises(Refusal, match="for free"):
            slot_answers.fill_element_for_free(cast.other_player, slot)


def test_the_ready_made_mystery_is_prepared_under_seal_and_then_opened(cast):
    mystery = starter().mysteries[0]
    case = Case(cast, inquiries.prepare_mystery(cast.dean, mystery.key))
    (fight,) = staged_encounters(cast.table)
    assert len(fight.foes) == len(mystery.fight.foes)
    shown = sent_to_players(cast, case) + client_for(cast.dean).get(cast.url("table")).text
    assert not re.search(r"\bPell\b", shown)
    with pytest.raises(Refusal, match="no longer in play"):
        case.search(2, 5, 50)
    inquiries.publish_inquiry(cast.dean, case.uid)
    assert Person.objects.filter(table=cast.table).count() == len(mystery.people)
    case.find(3)
    encounters.reveal_encounter(cast.dean, fight.uid)
    assert (case[1].text, case[3].text) == (mystery.crux, mystery.answers[1])


def sent_to_players(cast, case):
    """Every page, tray and push, without the random names and tokens that differ by themselves."""
    player = client_for(cast.player)
    paths = [
        cast.url("play", cast.margot),
        cast.url("history", cast.margot),
        cast.url("learn", case.uid),
    ]
    paths += [cast.url("live") + f"?page=play&scholar={cast.margot}&since=0&away=0"]
    paths += [cast.url("card", card.uid) for card in Card.objects.filter(table=cast.table)]
    paths += [cast.url("guess", attempt.uid) for attempt in SearchAttempt.objects.all()]
    for uid in case.slots.values():
        paths += [cast.url("slot", uid), f"{cast.url('slot', uid)}?scholar={cast.margot}"]
        paths += [cast.url("answer_slot", uid), cast.url("search", uid, cast.margot)]
    text = "".join(player.get(path).text for path in paths)
    text += Client().get(f"/tv/{cast.campaign.screen_key}/").text
    return re.sub(r'data-(revision|seats)="[^"]*"', "", text)


def test_nothing_sent_to_a_player_or_the_tv_depends_on_a_secret(stopped_clock, cast, case):
    searches.accept_unverified(cast.player, case.miss(3).uid)
    case.tell(3, "A ewer, perhaps")
    case.hint(2, 1, Currency.STRESS, 62)
    case.search(2, 5)
    cast.set(cast.margot, rest=10)
    case.hint(4, 2, Currency.REST, 5)
    dean = client_for(cast.dean)

    def seen():
        covered = (cast.url("table"), cast.url("slot", case.slots[2]))
        return sent_to_players(cast, case), [
            re.sub(r'data-revision="\d+"', "", dean.get(path).text) for path in covered
        ]

    before, revision = seen(), cast.revision
    SearchAttempt.objects.filter(secret=62).update(secret=93)
    SearchAttempt.objects.filter(secret=5).update(secret=77)
    slot_answers.set_truth(cast.dean, case.slots[3], truth=True)
    for number in (2, 4, 5):
        case.seal(number, "zqxsecret sealed")
    case.seal(1, "zqxsecret notes", "notes")
    assert seen() == before
    news = {"page": "play", "scholar": cast.margot, "since": revision}
    assert "<hx-news" not in client_for(cast.player).get(cast.url("live"), news).text
    peek = dean.get(cast.url("peek_inquiry", case.uid)).text
    assert all(each in peek for each in ("zqxsecret sealed", "zqxsecret notes", ">93<", ">77<"))


def test_only_the_dean_writes_under_the_seal(cast, study):
    autosave.save_text(cast.player, study.slots[1], "text", "It blinds", seen="")
    for uid, field in ((SlotSecret.objects.last().uid, "answer"), (study.slots[2], "text")):
        with pytest.raises(Refusal, match="no longer yours"):
            autosave.save_text(cast.player, uid, field, "Mine", seen="")
    with pytest.raises(Refusal, match="no longer yours"):
        autosave.save_text(cast.other_player, study.uid, "title", "Mine", seen="")
