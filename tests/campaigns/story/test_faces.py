"""Silhouettes and portraits, and who may fetch a picture."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from campaigns.access import actions as access
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.games.interface import game_of
from campaigns.story.faces.actions import set_portrait
from campaigns.story.faces.silhouettes import MAX_STAIN, silhouette_parts
from campaigns.story.posts import actions as posts
from campaigns.story.scenes.actions import add_person
from rules.engine.refusal import Refusal
from sheets.ink.fights import encounters
from sheets.ink.pigmentations import actions as pigmentations
from tests.support.cast import client_for, picture
from tests.support.routes import SECRET
from tests.support.setups.chronicle_pages import PERSON, jot
from tests.support.setups.story import all_that_reaches, begin, fetch, news, page, undo_last


def symbol(html, uid):
    return re.search(rf'<symbol id="face-{uid}".*?</symbol>', html, re.S)[0]


def portrait_path(cast):
    return f"portraits/{game_of(cast.table).character_model.objects.get(uid=cast.hero).portrait}/"


def pictured(seat, title):
    made = jot(seat, PERSON, title)
    chronicle.set_picture(seat, made.uid, picture((30, 20)))
    made.refresh_from_db()
    return made


@pytest.mark.parametrize("game", ["ink", "salt"])
def test_a_name_gets_its_own_silhouette_from_parts_that_are_drawn(game):
    drawn = set(re.findall(r'id="([\w-]+)"', Path(finders.find("art/faces.svg")).read_text()))
    faces = {
        silhouette_parts(f"{kind} {n}", game) for kind in ("Porter", "Rat") for n in range(200)
    }
    assert len(faces) > 150
    assert {part for face in faces for part in face} <= drawn
    assert {f"stain-{number + 1}" for number in range(MAX_STAIN)} <= drawn
    assert silhouette_parts("The Porter", game) == silhouette_parts("porter", game)


def test_a_beasts_name_makes_a_beast_of_anyone_but_a_character():
    assert silhouette_parts("Ink Hounds", "ink")[0].startswith("beast")
    assert silhouette_parts("Mary Crow", "ink", is_character=True)[0].startswith("profile")


def test_a_portrait_shows_on_every_screen_until_it_is_undone(either):
    since = either.revision
    set_portrait(either.player, either.hero, picture((30, 20)))
    path, seats = portrait_path(either), (either.dean, either.other_player, either.screen)
    for seat in seats:
        assert path in symbol(news(either, seat, since), either.hero)
        assert fetch(either, seat, path)["Content-Type"] == "image/webp"
    with pytest.raises(Refusal):
        set_portrait(either.other_player, either.hero, None)
    undo_last(either, either.player)
    assert {fetch(either, seat, path).status_code for seat in seats} == {404}


def test_each_fetch_of_a_cached_portrait_is_checked(either):
    set_portrait(either.player, either.hero, picture((30, 20)))
    path, browser = (
        f"/c/{either.table.uid}/{portrait_path(either)}",
        client_for(either.other_player),
    )
    first = browser.get(path)
    cached = {"If-None-Match": first["ETag"]}
    assert first["Cache-Control"] == "private, no-cache"
    assert browser.get(path, headers=cached).status_code == 304
    access.remove_member(either.dean, either.other_player.uid)
    assert {each.get(path, headers=cached).status_code for each in (browser, Client())} == {404}


def test_ink_and_blood_show_on_a_scholars_face(cast):
    assert not re.search("inked|bloodied", symbol(page(cast, cast.screen), cast.margot))
    cast.choose("class", "occultist")
    for key in ("palimpsest", "marginalia"):
        pigmentations.take_pigmentation(cast.dean, cast.margot, key, ruling=True)
    cast.set(cast.margot, blood_marks=1)
    drawn = symbol(page(cast, cast.screen), cast.margot)
    assert re.findall(r"#((?:stain|mark)-\d)", drawn) == ["stain-2", "mark-1"]


def test_a_persons_picture_is_their_face_in_a_scene_and_a_post(either):
    porter = pictured(either.player, "The Porter")
    add_person(either.dean, begin(either), "The Porter")
    posts.say(either.dean, "Halt.", porter.person.uid)
    path = f"pages/{porter.uid}/picture/"
    for seat in (either.player, either.screen):
        assert page(either, seat).count(path) >= 2
        assert fetch(either, seat, path).status_code == 200
    chronicle.delete_page(either.dean, porter.uid)
    assert path not in page(either, either.screen)


def test_a_hidden_picture_stays_hidden_when_the_table_knows_the_name_by_another_page(either):
    jot(either.player, PERSON, "The Provost")
    hidden = pictured(either.dean, "The Provost")
    reveals.reveal_page(either.dean, hidden.uid, either.other_player.uid)
    add_person(either.dean, begin(either), "The Provost")
    posts.say(either.dean, "Halt.", posts.SOMEONE, "The Provost")
    jot(either.dean, PERSON, SECRET)
    if either.table.game == "ink":
        either.foe("The Provost")
    for seat in (either.dean, either.player, either.screen):
        reached = all_that_reaches(either, seat, SECRET[:5])
        assert not re.search(f"{hidden.uid}/picture|{hidden.picture}|{SECRET}", reached)
        assert seat.is_dean or hidden.uid not in reached
    for seat in (either.player, either.screen):
        assert fetch(either, seat, f"pages/{hidden.uid}/picture/").status_code == 404
    since = either.revision
    shown = reveals.reveal_page(either.dean, hidden.uid)
    assert f"pages/{shown.uid}/picture/" in news(either, either.screen, since)


def test_a_staged_foe_has_no_face_until_the_fight_begins(cast):
    porter = pictured(cast.player, "The Porter")
    staged = encounters.stage_encounter(cast.dean, "An ambush").uid
    (foe,) = encounters.add_foes(cast.dean, "The Porter", staged_in=staged)
    assert foe.uid not in page(cast, cast.player) + page(cast, cast.screen)
    encounters.reveal_encounter(cast.dean, staged)
    assert porter.uid in symbol(page(cast, cast.screen), foe.uid)
