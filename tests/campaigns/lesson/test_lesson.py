"""Starting the lesson, going on, and taking its Scholar to a real table."""

import re
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bloodink_site.hosting.old_demos import delete_old_demos
from bloodink_site.models import DemoUse
from campaigns.access import reach
from campaigns.files.character_imports import answer_import_request
from campaigns.lesson import starting
from campaigns.lesson.dean import dean_of, plan
from campaigns.lesson.script import script
from campaigns.models import Campaign, CharacterImportRequest, Scene
from campaigns.models.inquiries import SearchAttempt, Slot
from campaigns.models.lesson import Lesson
from rules.engine.refusal import Refusal
from rules.models import Card, Table
from sheets.ink.debts.queries import debts_at
from sheets.ink.party import Party
from sheets.ink.roster.actions import set_scholar_fate
from sheets.models import Scholar
from tests.support import dice
from tests.support.cast import client_for
from tests.support.setups.lesson import Learner

pytestmark = pytest.mark.django_db


def test_starting_again_resumes():
    learner = Learner()
    learner.go_on()
    assert learner.client.get("/learn/").url == learner.page
    assert Learner(learner.client, "occultist").page == learner.page
    assert Lesson.objects.get().beat == "gate_book"


def test_the_slower_of_two_taps_leaves_no_lesson_behind(monkeypatch):
    first = Learner()
    # Each tap found no lesson before it began to make one.
    monkeypatch.setattr("campaigns.lesson.views.lesson_of", lambda user: None)
    assert Learner(first.client).page == first.page
    assert Table.objects.get().uid == first.table


def test_a_start_that_is_refused_leaves_no_lesson_behind(client, monkeypatch):
    monkeypatch.setattr(starting, "start_session", Mock(side_effect=Refusal("Not tonight.")))
    assert "Not tonight." in client.post("/learn/", {"ready_made": "orator"}).text
    assert not Table.objects.exists()


def test_an_unknown_scholar_is_refused(client):
    assert "Pick one of these" in client.post("/learn/", {"ready_made": "dean"}).text
    assert not Campaign.objects.exists()


def test_a_name_stays_text():
    learner = Learner(name="<i>[[9d6]] /secret *x*").play_to("already_here")
    assert "&lt;i&gt;[[9d6]] /secret *x* came at four" in learner.client.get(learner.page).text
    posts = [card.state for card in Card.objects.filter(kind="remark")]
    assert any("i9d6 secret x came at four" in post["text"] for post in posts)


@pytest.mark.parametrize("is_outside", [True, False])
def test_only_the_seated_may_learn_at_a_closed_server(cast, settings, monkeypatch, is_outside):
    settings.INVITED_ONLY = not is_outside
    monkeypatch.setattr(reach, "is_outside", lambda request: is_outside)
    assert Client().post("/learn/", {"ready_made": "orator"}).status_code == 403
    assert not Lesson.objects.exists()
    assert "Name?" in Learner(client_for(cast.player)).panel()


def test_nobody_can_join_a_lesson(client):
    key = Learner().lesson.table.campaign.invite_key
    client.post(reverse("join", args=[key]), {"name": "Pat"})
    assert Lesson.objects.get().table.members().count() == 2


def test_a_second_tap_does_nothing():
    learner = Learner()
    learner.go_on()
    cards = Card.objects.count()
    assert learner.post("lesson_go_on", beat="arrival").status_code == 200
    assert (learner.lesson.beat, Card.objects.count()) == ("gate_book", cards)


def test_going_on_needs_a_real_choice_or_a_roll():
    learner = Learner()
    assert "not one of the choices" in learner.post("lesson_go_on", beat="arrival", choice=1).text
    learner.play_to("already_here")
    assert "waiting for your roll" in learner.post("lesson_go_on", beat="already_here").text


def test_a_real_table_has_no_lesson(cast):
    client = client_for(cast.player)
    reply = client.post(reverse("campaigns:lesson_go_on", args=[cast.table.uid]), {"beat": "x"})
    assert "not a lesson" in reply.text
    page = client.get(reverse("campaigns:play", args=[cast.table.uid, cast.margot])).text
    assert "lesson" not in page


def test_serendipity_changes_the_branch_and_rolling_again_does_not():
    learner = Learner().play_to("lions")
    learner.reach("failure")
    assert learner.tap("beat-luck").status_code == 200
    dice.load(1)
    learner.post("roll", learner.uid)
    learner.go_on()
    assert learner.lesson.beat == "library_door"


def test_the_learner_lifts_their_own_x_card():
    learner = Learner()
    learner.post("x_card")
    assert "paused" not in learner.client.get("/").text
    assert "Carry on" in learner.client.get(learner.page).text
    assert learner.post("lesson_go_on", beat="arrival").status_code == 422
    learner.post("lesson_resume")
    learner.go_on()


@pytest.mark.parametrize(
    ("beat", "later"), [("already_here", "pantry"), ("first_reply", "morning")]
)
def test_a_retired_scholar_is_brought_back(beat, later):
    learner = Learner().play_to(beat)
    set_scholar_fate(learner.seat, learner.uid, Scholar.Fate.RETIRED)
    assert "Back to the lesson" in learner.panel()
    learner.post("lesson_resume", away="on")
    if beat == "first_reply":
        learner.go_on()
    learner.play_to(later)


@pytest.mark.parametrize("stops_at", ["arrival", "morning"])
def test_the_scholar_arrives_as_new_with_one_debt(cast, stops_at):
    newcomer = cast.seat("Nell")
    learner = Learner(client_for(newcomer), name="Odile", query=f"?from={cast.table.uid}")
    new = learner.scholar.stats
    learner.play_to(stops_at)
    assert (learner.scholar.stats == new) == (stops_at == "arrival")
    door, bring = (
        reverse(f"campaigns:{r}", args=[cast.table.uid]) for r in ("door", "lesson_bring")
    )
    assert bring in learner.client.get(learner.url("lesson_leave")).text
    assert "Play Odile" in learner.client.get(door).text

    for _ in range(2):
        assert "Odile is waiting for the Dean" in learner.client.post(bring, follow=True).text
    answer_import_request(cast.dean, CharacterImportRequest.objects.get().uid, admit=True)
    learner.client.post(bring)

    [arrived] = Party(cast.table).held_by(newcomer)
    assert vars(arrived.stats) | {"key": new.key} == vars(new)
    assert (len(arrived.skills), len(arrived.flaws)) == (4, 2)
    assert [debt.creditor.name for debt in debts_at(cast.table)] == [script().debt.to]
    assert not CharacterImportRequest.objects.filter(removed=False)


def test_beginning_again_discards_the_lesson():
    learner = Learner()
    assert learner.post("lesson_leave").url == "/learn/"
    assert not Lesson.objects.exists()
    assert Learner(learner.client).table != learner.table


def test_leaving_its_campaign_deletes_the_lesson():
    learner = Learner()
    assert "This deletes the lesson" in learner.client.get(learner.url("keeping")).text
    assert learner.post("leave").url == "/"
    assert not Campaign.objects.exists()


def test_an_unopened_lesson_is_deleted():
    Learner()
    delete_old_demos()
    assert Lesson.objects.exists()
    DemoUse.objects.update(last_day=timezone.now().date() - timedelta(days=31))
    delete_old_demos()
    assert not Lesson.objects.exists()


def test_the_dean_clears_a_full_track_and_says_so():
    learner = Learner()
    learner.post("number", learner.uid, track="stress", value=10)
    assert learner.scholar.stress == 10
    learner.go_on()
    assert learner.scholar.stress == 5
    assert script().mercy in learner.panel()


def test_a_search_that_is_settled_unverified_is_answered():
    learner = Learner().play_to("letters")
    learner.reach("missed")
    assert learner.post("settle", SearchAttempt.objects.get().uid).status_code == 200
    learner.go_on()
    assert set(script().mystery.answers) < {slot.text for slot in Slot.objects.all()}


def test_a_scholar_cannot_go_to_the_other_game(ship):
    learner = Learner(client_for(ship.player))
    bring = f"/c/{ship.table.uid}/lesson/bring/"
    assert bring not in learner.client.get(learner.url("lesson_leave")).text
    assert learner.client.post(bring).status_code == 404
    assert "a lesson too" in learner.post("lesson_bring").text


def words_under_card(learner):
    card = re.search(r'id="beat-card-(\w+)"', learner.panel())[1]
    tray = learner.client.get(learner.url("card", card)).text
    return re.findall(r"New word</span>.*?<b>(.*?)</b>", tray)


def test_a_word_that_the_dice_bring_up_is_explained_the_first_time():
    learner = Learner().play_to("already_here")
    learner.tap("beat-task", 1, 4, 1)
    assert words_under_card(learner) == ["explodes"]
    assert "A die <b>explodes</b>" in learner.panel()
    learner.go_on()
    learner.play_to("drainpipe").tap("beat-task", 9, 4, 1)
    assert words_under_card(learner) == ["Additional Effect"]
    learner.go_on()
    learner.play_to("pantry").reach("inked")
    assert words_under_card(learner) == ["revelry"]
    learner.go_on()
    learner.play_to("first_round").post("number", learner.uid, track="stress", value=5)
    learner.attack(10, 1, 1, 1)
    assert words_under_card(learner) == ["Armor", "Critical Hit", "Depravity"]


def test_a_lesson_that_has_planned_a_test_already_asks_for_it_once():
    learner = Learner()
    table, task = learner.lesson.table, script().beats["already_here"].task
    scene = Scene.objects.get(table=table, title=script().scenes["lodge"].title)
    plan(dean_of(table), scene.uid, "test", purpose=task.purpose, tags=task.tags)
    learner.play_to("already_here")
    assert Card.objects.filter(kind="ask").count() == 1
