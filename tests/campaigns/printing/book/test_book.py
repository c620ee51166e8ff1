"""What the book holds, for whom, and at what cost."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.reveals import reveal_page
from campaigns.log import actions as log
from campaigns.models import Boundary, Page, Scene
from campaigns.plan.actions import prepare_scene
from campaigns.printing.book import chapters, pages, passages
from campaigns.sessions import actions as sessions
from campaigns.sessions.recaps import EMPTY_RECAP
from campaigns.story.posts import actions as posts
from campaigns.story.scenes.actions import set_scene_picture
from campaigns.story.scenes.cutting import begin_scene
from campaigns.x_card.actions import lift_x_card, raise_x_card
from rules.engine.dice import ScriptedDice
from rules.log.cards import Note
from rules.models import Card
from sheets.ink.deal import actions as deal
from sheets.ink.roster import actions as roster
from sheets.models import Scholar
from sheets.models.salt import Sailor
from sheets.salt.sailors.actions import set_sailor_fate
from tests.support.cast import client_for, in_private, picture
from tests.support.routes import SECRET


def whole_page(here, seat, **query):
    response = client_for(seat).get(here.url("book"), query)
    assert response.status_code == 200
    return response.getvalue().decode()


def book(here, seat, **query):
    return whole_page(here, seat, **query).split("<main")[1]


def parts(html):
    return dict(re.findall(r'<section id="([\w-]+)"(.*?)</section>', html, re.DOTALL))


def write(seat, row, text):
    row.refresh_from_db()
    autosave.save_text(seat, row.uid, "text", text, seen=row.text)
    return row


def page(seat, kind, title, text, **options):
    return write(seat, chronicle.get_or_create_page(seat, kind, title, **options), text)


def keep(cast, card):
    return sessions.set_kept_for_recap(cast.dean, card.uid, kept=True)


def play(cast, count):
    for _ in range(count):
        sessions.start_session(cast.dean)
        number = cast.campaign.table.session
        begin_scene(cast.dean, f"Scene {number}.")
        posts.say(cast.player, f"Speech {number}.", cast.margot)
        sessions.end_session(cast.dean)


def in_order(html, *words):
    places = [html.index(each) for each in words]
    return places == sorted(places)


def test_a_chapter_has_its_recap_then_scenes_posts_and_kept_rolls_in_order(cast):
    sessions.start_session(cast.dean)
    begin_scene(cast.dean, "The crypt", place="Under the chapel", words="It is *cold*.")
    posts.say(cast.player, "Who is there?", cast.margot)
    roll = keep(cast, cast.roll(8))
    autosave.save_text(cast.player, roll.uid, "words", "The door gives.", seen="")
    cast.corvin_rolls(3)
    posts.say(cast.dean, "Only me.", posts.SOMEONE, "The Sexton")
    posts.say(cast.dean, "The lamp goes out.")
    recap = write(cast.dean, sessions.end_session(cast.dean), "They went down.")
    chronicle.rename_page(cast.dean, recap.uid, "The Descent")

    chapter = parts(book(cast, cast.other_player))["session-1"]
    opening = ("The Descent", "They went down.", "Under the chapel", "It is <em>cold</em>.")
    told = ("Who is there?", "8, Success", "The door gives.", "The Sexton", "The lamp goes out.")
    assert in_order(chapter, *opening, *told)
    assert "Corvin" not in chapter


def test_the_parts_come_in_order_and_the_contents_lead_to_each(cast):
    premise = Page.objects.get(table=cast.table, kind=Page.Kind.PREMISE)
    write(cast.dean, premise, "A term begins.\n\nIt goes badly.")
    posts.say(cast.dean, "Long ago.")
    play(cast, 2)
    for title in ("Zoo", "The Attic", "Buttery"):
        page(cast.player, Page.Kind.PLACE, title, "Damp.")
    page(cast.player, Page.Kind.PERSON, "The Sexton", "Digs.")
    roster.set_scholar_fate(cast.dean, cast.corvin, Scholar.Fate.RETIRED)
    html = book(cast, cast.dean)
    sections = ["premise", "characters", "session-0", "session-1", "session-2"]
    sections += ["person", "place", "memorials"]
    assert list(parts(html)) == re.findall(r'<a href="#([\w-]+)"', html) == sections
    assert in_order(parts(html)["place"], "The Attic", "Buttery", "Zoo")


def test_a_new_campaign_is_a_title_page_with_a_short_premise_on_it(cast):
    seat = cast.stranger
    write(seat, Page.objects.get(table=seat.table, kind=Page.Kind.PREMISE), "A term begins.")
    posts.say(seat, "Is Tuesday good?", posts.ASIDE)
    html = client_for(seat).get(f"/c/{seat.table.uid}/print/book/").getvalue().decode()
    assert in_order(html, "Before the first session", "A term begins.", "Stan")
    assert not parts(html)
    assert "Contents" not in html


def test_a_session_with_nothing_in_it_says_so_without_the_recaps_prompt(cast):
    sessions.start_session(cast.dean)
    assert sessions.end_session(cast.dean).text == EMPTY_RECAP
    chapter = parts(book(cast, cast.player))["session-1"]
    assert "Nothing has been written" in chapter
    assert EMPTY_RECAP not in chapter


def test_a_scene_is_headed_again_in_the_next_session_and_never_over_nothing(cast):
    play(cast, 1)
    sessions.start_session(cast.dean)
    posts.say(cast.dean, "Still here.")
    begin_scene(cast.dean, "Unplayed")
    chapter = parts(book(cast, cast.player))["session-2"]
    assert re.findall(r"<h3[^>]*>([^<]*)", chapter) == ["Scene 1."]
    assert in_order(chapter, "Unplayed", "continued", "Still here.")


def test_a_scene_that_an_older_release_logged_as_a_note_is_a_heading(cast):
    sessions.start_session(cast.dean)
    heading = Card.objects.filter(pk=begin_scene(cast.dean, "The crypt").pk)
    heading.update(kind=Note.kind, state=Note("book-open", "The crypt").dump())
    posts.say(cast.dean, "It drips.")
    chapter = parts(book(cast, cast.player))["session-1"]
    assert in_order(chapter, "The crypt</h3>", "It drips.")
    assert "continued" not in chapter


def test_portraits_are_stained(cast):
    assert "#mark-1" not in book(cast, cast.other_player)
    deal.deal_stain(cast.dean, cast.margot, "blood_stain", 5, "The ossuary")
    html = book(cast, cast.other_player)
    assert "#mark-1" in re.search(rf'id="face-{cast.margot}".*?</symbol>', html, re.DOTALL)[0]
    assert f'href="#face-{cast.margot}"' in parts(html)["characters"]


def test_a_death_is_in_its_chapter_and_has_a_memorial_until_it_is_undone(cast):
    play(cast, 1)
    sessions.start_session(cast.dean)
    posts.say(cast.player, "Go on without me.", cast.margot)
    posts.whisper(cast.player, SECRET, voice=cast.margot)
    roster.set_scholar_fate(cast.dean, cast.margot, Scholar.Fate.DEAD)
    found = parts(book(cast, cast.other_player))
    assert "Margot is dead" in found["session-2"]
    assert in_order(found["memorials"], "Margot", "Died in session 2", "Go on without me.")
    assert "Margot" not in found["characters"]
    cast.undo(Card.objects.filter(table=cast.table).latest("position"))
    found = parts(book(cast, cast.other_player))
    assert "memorials" not in found
    assert "is dead" not in found["session-2"]


def test_blood_and_salt_has_its_own_words(ship):
    sessions.start_session(ship.dean)
    keep(ship, ship.roll(1))
    autosave.save_text(ship.player, ship.maren, "notes", SECRET, seen="")
    set_sailor_fate(ship.dean, ship.joss, Sailor.Fate.LOST)
    html = book(ship, ship.player)
    words = ("Blood &amp; Salt", "as GM", "The Sailors", "Number 4", "Maren rolls BLOOD")
    assert in_order(html, *words, "Lost at sea in session 1")
    assert not re.search(f"Scholar|Dean|{SECRET}", html)


def test_no_copy_holds_what_is_sealed_hidden_private_or_taken_back(cast):
    dean, player = cast.dean, cast.player
    sessions.start_session(dean)
    page(dean, Page.Kind.PERSON, f"Hidden {SECRET}", SECRET)
    page(player, Page.Kind.NOTE, "Diary", SECRET, private=True)
    page(player, Page.Kind.PLACE, f"Den {SECRET}", SECRET, private=True)
    chronicle.delete_page(dean, page(player, Page.Kind.PLACE, "Gone", SECRET).uid)
    text = f"Digs for [[Hidden {SECRET}|a stranger]].\n\n![[Diary]]"
    write(dean, page(player, Page.Kind.PERSON, "The Sexton", text).sealed, SECRET)
    autosave.save_text(player, cast.margot, "notes", SECRET, seen="")
    prepare_scene(dean, SECRET)
    cast.undo(begin_scene(dean, SECRET, words=SECRET))
    log.roll_dice(dean, "d6", ScriptedDice(3), purpose=SECRET, secret=True)
    posts.say(dean, f"Enter [[Hidden {SECRET}|a lady]].")
    posts.say(player, SECRET, posts.ASIDE)
    posts.whisper(cast.other_player, SECRET)
    posts.withdraw_post(player, posts.say(player, SECRET, cast.margot).uid)
    cast.undo(keep(cast, posts.say(player, SECRET, cast.margot)))
    sessions.add_boundary(player, Boundary.Kind.LINE, SECRET)
    raise_x_card(player)
    keep(cast, Card.objects.filter(table=cast.table).latest("position"))
    lift_x_card(dean)

    for seat in (player, dean, in_private(dean)):
        html = whole_page(cast, seat)
        assert all(each in html for each in ("a stranger", "a lady", "The Sexton"))
        for secret in (SECRET, cast.campaign.screen_key, cast.campaign.invite_key):
            assert secret not in html
        assert "X-card" not in html.split("<main")[1]


def test_a_players_secrets_are_marked_in_their_copy_and_in_no_other(cast):
    posts.whisper(cast.player, f"Mine {SECRET}")
    posts.whisper(cast.dean, f"Yours {SECRET}", cast.player.uid)
    confided = page(cast.dean, Page.Kind.PLACE, "The vault", f"Shown {SECRET}")
    reveal_page(cast.dean, confided.uid, cast.player.uid)
    whispers = ("Pat whispers to the Dean", "Mine", "The Dean whispers to Pat", "Yours")
    marked = ("This copy is for", *whispers, "Not shown to everyone", f"Shown {SECRET}")
    assert in_order(book(cast, cast.player), *marked)
    shared = book(cast, cast.player, shared="on")
    for html in (shared, book(cast, cast.other_player), book(cast, in_private(cast.dean))):
        assert not re.search(f"{SECRET}|whispers|The vault|Prologue", html)


def test_a_sheet_is_described_to_its_player_and_the_dean_alone(cast):
    seats = (cast.player, cast.dean, cast.other_player)
    for words in ("Old Money", "Rhetoric", "Too Proud to Beg"):
        assert [words in book(cast, seat) for seat in seats] == [True, True, False]


def test_every_picture_in_the_book_can_be_fetched(cast):
    begin_scene(cast.dean, "The crypt")
    set_scene_picture(cast.dean, Scene.objects.get(title="The crypt").uid, picture())
    for kind in (Page.Kind.PERSON, Page.Kind.PLACE):
        chronicle.set_picture(cast.player, page(cast.player, kind, kind.label, "").uid, picture())
    addresses = re.findall(r'(?:src|href)="(/c/[^"]+)"', book(cast, cast.player))
    assert [client_for(cast.player).get(each).status_code for each in addresses] == [200] * 3


def test_what_people_type_stays_text(cast):
    markup = '"><b><!-- parts -->'
    sessions.start_session(cast.dean)
    begin_scene(cast.dean, markup, place=markup, words=markup)
    autosave.save_text(cast.player, cast.margot, "name", markup, seen="Margot")
    posts.say(cast.player, markup, cast.margot)
    autosave.save_text(cast.player, keep(cast, cast.roll(8)).uid, "words", markup, seen="")
    chronicle.rename_page(cast.dean, sessions.end_session(cast.dean).uid, markup)
    page(cast.player, Page.Kind.PLACE, f"At {markup}", markup)
    html = book(cast, cast.player)
    assert "&lt;b&gt;" in html
    assert "<b>" not in html


def test_a_range_holds_only_its_sessions(cast):
    play(cast, 4)
    html = book(cast, cast.player, first=2, last=3)
    assert re.findall(r"Speech (\d)", html) == ["2", "3"]
    assert "Sessions 2 to 3" in html


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ({"first": "two"}, "Choose each session by its number."),
        ({"first": -1}, "This campaign has no session -1."),
        ({"last": 3}, "This campaign has no session 3."),
        ({"first": 2, "last": 1}, "The first session cannot come after the last."),
    ],
)
def test_a_range_that_cannot_be_is_refused(cast, query, problem):
    play(cast, 2)
    response = client_for(cast.player).get(cast.url("book"), query | {"shared": "on"})
    assert response.status_code == 422
    assert problem in response.text
    assert 'name="shared" checked' in response.text


@pytest.mark.parametrize(
    ("limit", "most", "held"),
    [("MAX_SESSIONS", 2, ["1", "2"]), ("MAX_CARDS", 5, ["1", "2"]), ("MAX_CARDS", 1, ["1"])],
)
def test_a_long_book_goes_on_in_another_volume(cast, monkeypatch, limit, most, held):
    play(cast, 3)
    monkeypatch.setattr(chapters, limit, most)
    html = whole_page(cast, cast.player, shared="on")
    assert re.findall(r"Speech (\d)", html) == held
    assert f'href="?first={len(held) + 1}&amp;last=3&amp;shared=on"' in html


def test_batches_lose_and_repeat_nothing(cast, monkeypatch):
    play(cast, 4)
    whole = book(cast, cast.player)
    monkeypatch.setattr(passages, "BATCH_CARDS", 3)
    monkeypatch.setattr(pages, "BATCH_PAGES", 3)
    assert book(cast, cast.player) == whole


def test_more_sessions_take_no_more_queries(cast):
    def queries():
        client = client_for(cast.player)
        with CaptureQueriesContext(connection) as captured:
            client.get(cast.url("book")).getvalue()
        return len(captured)

    play(cast, 2)
    few = queries()
    play(cast, 20)
    assert queries() == few
