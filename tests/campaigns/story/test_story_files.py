"""The story in recaps, exports and imports."""

import pytest

from campaigns.files import character_imports, markdown_export
from campaigns.games.interface import all_games, game_of
from campaigns.models import Scene
from campaigns.sessions import actions as sessions
from campaigns.story.clocks import actions as clocks
from campaigns.story.faces.actions import set_portrait
from campaigns.story.posts import actions as posts
from campaigns.story.posts.unread import unread_positions
from campaigns.story.recap_facts import story_facts
from campaigns.story.scenes import actions as scenes
from campaigns.story.scenes.cutting import cut_to
from campaigns.story.scenes.open_scenes import OpenScenes
from rules.engine.refusal import Refusal
from rules.models import Seat
from sheets.ink.party import Party
from tests.support.cast import client_for, picture
from tests.support.routes import SECRET
from tests.support.setups.campaign_files import (
    assert_survives_export,
    exported,
    file_of,
    imported,
    records_in,
)
from tests.support.setups.story import begin, table_of, tap, undo_last


def test_a_recap_gathers_scenes_open_clocks_and_kept_posts(either):
    dean = either.dean
    sessions.start_session(dean)
    untitled, _ = begin(either, ""), begin(either, "The *crypt*", keep_open=True)
    cut_to(dean, untitled)
    begin(either, SECRET)
    undo_last(either)
    water, _ = clocks.start_clock(dean, "Damp", 2), clocks.start_clock(dean, "Never ticked", 2)
    clocks.tick_clock(dean, water.uid)
    clocks.change_clock(dean, water.uid, "The water", 2, in_scene=False)
    clocks.tick_clock(dean, water.uid)
    clocks.tick_clock(dean, clocks.start_clock(dean, SECRET, 2, sealed=True).uid)
    kept = posts.say(either.player, SECRET, either.hero)
    sessions.set_kept_for_recap(dean, kept.uid, kept=True)
    posts.correct_post(either.player, kept.uid, "We *swim*.")
    assert sessions.end_session(dean).text.splitlines()[:4] == [
        f"{either.hero_name} (Pat): “We swim.”",
        "",
        r"- Scenes: The \*crypt\*.",
        "- The clock “The water” filled.",
    ]


def test_a_recap_names_an_earlier_scene_only_if_the_session_played_on_in_it(either):
    begin(either, "The quad")
    sessions.start_session(either.dean)
    posts.say(either.dean, "It is still raining.")
    begin(either, "The crypt")
    assert list(story_facts(table_of(either))) == ["Scenes: The quad; The crypt."]
    sessions.end_session(either.dean)
    sessions.start_session(either.dean)
    begin(either, "The tower")
    assert list(story_facts(table_of(either))) == ["Scenes: The tower."]


def test_the_readable_export_tells_the_story_and_keeps_seals_for_the_dean(either):
    begin(either, place="Below", words="It *drips*.")
    posts.say(either.player, "Hush.\n\n# Now\n/r d6", either.hero)
    clocks.start_clock(either.dean, SECRET, 4, sealed=True)
    players, deans = (
        "".join(markdown_export.markdown_for(s)) for s in (either.player, either.dean)
    )
    assert "- The crypt · Below · It drips." in players
    assert f"- {either.hero_name} (Pat): “Hush. \\# Now” · d6: 2" in players
    assert (SECRET in players, f"*Sealed:* {SECRET}" in deans) == (False, True)


def test_a_split_party_comes_back_from_a_file_and_plays_on(either):
    dean, is_ink = either.dean, either.table.game == "ink"
    crypt = begin(either, words="It drips.")
    scenes.set_scene_picture(dean, crypt, picture((30, 20)))
    scenes.add_person(dean, crypt, "The Porter")
    set_portrait(either.player, either.hero, picture((30, 20)))
    clocks.start_clock(dean, "The water", 4, sealed=True, in_scene=True)
    if is_ink:
        either.foe()
    begin(either, "The quad", absent=[either.friend])
    tap(either, either.player, "unread", position=either.revision)
    whisper = posts.whisper(dean, "Psst", either.player.uid, either.other_player.uid)

    copy = assert_survives_export(dean)
    player = Seat.objects.get(table=copy.table, name="Pat")
    assert unread_positions(player) == [whisper.position]
    cut_to(copy, crypt)
    assert copy.table.elsewhere == [either.hero]
    assert not is_ink or [foe.name for foe in Party(copy.table).foes] == ["Ink Hound"]
    assert Scene.objects.get(table=either.table, uid=crypt).stage == Scene.Stage.PAUSED


def test_a_character_takes_their_portrait_along(either):
    set_portrait(either.player, either.hero, picture((30, 20)))
    file = client_for(either.player).get(either.url("character_file", either.hero)).content
    character_imports.import_character(either.dean, file)
    *_, copy = game_of(either.table).characters_in_play(either.table)
    assert copy.uid != either.hero
    assert client_for(either.dean).get(either.url("portrait", copy.portrait)).status_code == 200


@pytest.mark.parametrize(
    ("kind", "absurd"),
    [
        ("clock", {"segments": 10**6}),
        ("clock", {"filled": 5}),
        ("scene", {"words": "a" * 5001}),
        ("remark", {"text": "a" * 5001}),
        ("remark", {"voice": "person"}),
    ],
    ids=range(5),
)
def test_an_import_refuses_a_card_that_no_play_could_make(cast, kind, absurd):
    begin(cast), clocks.start_clock(cast.dean, "Dawn", 4), posts.say(cast.dean, "Hm.")
    records = records_in(exported(cast.dean))
    (card,) = (each for each in records if (each.get("type"), each.get("kind")) == ("card", kind))
    card["state"] |= absurd
    with pytest.raises(Refusal, match="no play could have made that card"):
        imported(file_of(records))


@pytest.mark.parametrize("game", ["ink", "salt"])
def test_a_demo_opens_on_a_scene(db, game):
    dean = all_games()[game].build_demo()
    dean.table.refresh_from_db()
    scene = OpenScenes(dean.table).on_screen
    assert all((scene.title, scene.words, scene.people))
