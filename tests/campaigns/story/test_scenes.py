"""Beginning, changing and ending a scene, and undoing each."""

import pytest
from django.contrib.staticfiles import finders

from campaigns.models import Page, Scene
from campaigns.models.story import WORDS_LENGTH
from campaigns.sessions import actions as sessions
from campaigns.story.posts import actions as posts
from campaigns.story.scenes import actions as scenes
from campaigns.story.scenes.backdrops import BACKDROPS, backdrop_path, suggested_backdrop
from campaigns.story.scenes.cutting import MAX_OPEN_SCENES, begin_scene, cut_to, end_scene
from rules.engine.refusal import Refusal
from rules.log import search_index
from rules.log.recording import AlreadyDone, recording
from rules.models import Card, Entry, Undo
from tests.support.cast import client_for, picture
from tests.support.generated_story import check_story
from tests.support.routes import SECRET
from tests.support.setups.story import (
    all_that_reaches,
    begin,
    fetch,
    newest_card,
    news,
    on_screen,
    page,
    row,
    stages,
    state_now,
    table_of,
    tap,
    undo_last,
    words_in,
)


def test_a_title_alone_changes_every_screen(either):
    since = either.revision
    tap(either, either.dean, "new_scene", name="The storm in the library")
    backdrop = {"ink": "library", "salt": "storm"}[either.table.game]
    for seat in (either.dean, either.player, either.screen):
        for html in (news(either, seat, since), page(either, seat)):
            assert "<h2>The storm in the library</h2>" in html
            assert f"/{backdrop}." in html


def test_a_page_from_an_older_release_is_sent_no_region_that_it_lacks(either):
    since = either.revision
    begin(either)
    sent = news(either, either.player, since, parts="")
    assert "The crypt" in sent
    assert not any(f'id="{name}"' in sent for name in ("scene", "said", "faces", "clocks"))


def test_every_backdrop_is_drawn_and_the_place_suggests_one_before_the_title():
    assert len(BACKDROPS["ink"]) >= 8
    assert len(BACKDROPS["salt"]) >= 4
    for game, keys in BACKDROPS.items():
        assert all(finders.find(backdrop_path(game, key)) for key in keys)
        assert suggested_backdrop(game, "雪", "") in keys
    assert suggested_backdrop("ink", "The library burns", "Under the CELLARS") == "crypt"


def test_a_new_scene_ends_the_last_and_undo_brings_it_back(either):
    begin(either, "First")
    begin(either, "Second")
    assert stages(either) == {"First": "over", "Second": "on screen"}
    undo_last(either)
    assert (stages(either), table_of(either).scene_name) == ({"First": "on screen"}, "First")


def test_a_new_session_keeps_the_scene_on_screen(either):
    begin(either)
    sessions.start_session(either.dean)
    assert (stages(either), table_of(either).scene_name) == (
        {"The crypt": "on screen"},
        "The crypt",
    )


def test_a_change_in_play_rewrites_the_heading_and_is_searched(either):
    heading = begin_scene(either.dean, "The crypt", words="It drips.")
    uid = on_screen(either).uid
    tap(either, either.dean, "change_scene", scene=uid, name="The vault", words="It *floods*.")
    assert newest_card(either) == heading
    assert words_in(row(either, either.player, heading)) == "The vault It floods ."
    found = [search_index.search_log(either.table, word).count() for word in ("drips", "floods")]
    assert (found, table_of(either).scene_name) == ([0, 1], "The vault")
    undo_last(either)
    assert (state_now(heading).words, table_of(either).scene_name) == ("It drips.", "The crypt")


def test_the_scene_shows_its_words_until_someone_speaks_in_the_story(either):
    def said():
        return (
            page(either, either.screen).partition('<div id="said">')[2].partition("</section>")[0]
        )

    uid = begin(either, words="It drips.")
    posts.say(either.player, "Back in five.")
    posts.whisper(either.player, "Psst", voice=either.hero)
    assert words_in(said()) == "It drips."
    spoken = posts.say(either.player, "Who is there?", either.hero)
    assert words_in(said()) == f"{either.hero_name} Who is there?"
    posts.withdraw_post(either.player, spoken.uid)
    assert words_in(said()) == "It drips."
    posts.say(either.dean, "Nobody.")
    scenes.change_scene(either.dean, uid, words="It floods.")
    assert words_in(said()) == "It floods."


def test_words_that_were_undone_or_replaced_reach_nobody(either):
    uid = begin(either, words=SECRET)
    scenes.change_scene(either.dean, uid, words="It drips.")
    begin(either, "Too soon", words=SECRET)
    undo_last(either)
    for seat in (either.player, either.screen):
        assert SECRET not in all_that_reaches(either, seat, SECRET[:5])


def test_people_come_and_go_and_a_new_name_gets_a_page(either):
    uid = begin(either)
    tap(either, either.dean, "scene_presence", scene=uid, name="The Porter")
    assert Page.objects.get(table=either.table, title="The Porter").is_public
    with pytest.raises(AlreadyDone):
        scenes.add_person(either.dean, uid, "porter")
    assert "<span>The Porter</span>" in page(either, either.screen)
    tap(either, either.dean, "scene_presence", scene=uid, leaves=on_screen(either).people[0])
    assert "<span>The Porter</span>" not in page(either, either.screen)
    undo_last(either)
    assert "<span>The Porter</span>" in page(either, either.screen)


def test_a_picture_is_served_to_the_table_until_it_is_taken_down(either):
    uid = begin(either)
    scenes.set_scene_picture(either.dean, uid, picture((30, 20)))
    path = f"scene/pictures/{on_screen(either).picture}/"

    def statuses():
        return {fetch(either, seat, path).status_code for seat in (either.player, either.screen)}

    assert statuses() == {200}
    assert f"/tv/{either.campaign.screen_key}/{path}" in page(either, either.screen)
    assert either.campaign.screen_key not in page(either, either.player)
    scenes.change_scene(either.dean, uid, backdrop=BACKDROPS[either.table.game][1])
    assert statuses() == {404}
    with pytest.raises(AlreadyDone):
        scenes.set_scene_picture(either.dean, uid, None)
    undo_last(either)
    assert statuses() == {200}
    either.undo(Card.objects.get(table=either.table, kind="scene"))
    assert statuses() == {404}


def test_a_player_changes_no_scene(either):
    first, second = begin(either, "First"), begin(either, "Second", keep_open=True)
    player = either.player
    for act in (
        lambda: begin_scene(player, "Mine"),
        lambda: cut_to(player, first),
        lambda: end_scene(player, second),
        lambda: scenes.change_scene(player, second, title="Mine"),
        lambda: scenes.add_person(player, second, "A friend"),
        lambda: scenes.move_character(player, second, either.hero, is_here=False),
        lambda: undo_last(either, player),
    ):
        with pytest.raises(Refusal, match="Only the"):
            act()


def test_a_tap_on_a_scene_that_has_ended_is_refused(either):
    first, _ = begin(either, "First"), begin(either, "Second")
    for route in ("cut_to_scene", "end_scene", "change_scene"):
        for uid in (first, ""):
            assert "That scene has ended" in tap(either, either.dean, route, scene=uid).text


def test_open_scenes_people_and_words_are_limited(cast):
    for _ in range(MAX_OPEN_SCENES - 1):
        uid = begin(cast, keep_open=True)
    with pytest.raises(Refusal, match="At most 12 scenes"):
        begin(cast, keep_open=True)
    for number in range(scenes.MAX_PEOPLE_PRESENT):
        scenes.add_person(cast.dean, uid, f"Porter {number}")
    with pytest.raises(Refusal, match="at most 12 people"):
        scenes.add_person(cast.dean, uid, "One more")
    sizes = (WORDS_LENGTH, WORDS_LENGTH + 1)
    replies = [tap(cast, cast.dean, "new_scene", words="a" * size) for size in sizes]
    assert [each.status_code for each in replies] == [200, 422]


def test_hostile_text_is_escaped_wherever_a_scene_shows(either):
    hostile = '"><script>x</script>'
    uid = begin(either, hostile, place=hostile, words=f"{hostile} [[{hostile}]] [a](javascript:x)")
    scenes.add_person(either.dean, uid, hostile)
    begin(either, hostile, keep_open=True)
    cut_to(either.dean, uid)
    for seat in (either.dean, either.player):
        html = page(either, seat) + client_for(seat).get(either.url("scene")).text
        assert "&lt;script&gt;x" in html
        assert "<script>x" not in html
        assert 'href="javascript' not in html


def test_a_scene_from_an_older_release_reads_as_a_heading_and_can_be_added_to(either):
    with recording(either.dean) as action:
        action.set(action.table, scene=2, scene_name="The old quad")
        note = action.note("book-open", "The old quad", "The encounter ends", undo=Undo.DEAN)
    assert "scene-heading" in row(either, either.player, note)
    assert "<h2>The old quad</h2>" in page(either, either.screen)
    scenes.add_person(either.dean, "", "The Porter")
    scenes.change_scene(either.dean, "", title="The old quad", place="By the well")
    assert Scene.objects.get(table=either.table).place == "By the well"
    with pytest.raises(Refusal, match="A later entry"):
        either.undo(note)


def test_undoing_the_end_of_an_untitled_scene_never_puts_two_on_screen(either):
    ended = end_scene(either.dean, begin(either, ""))
    scenes.add_person(either.dean, "", "The Porter")
    with pytest.raises(Refusal, match="A later entry"):
        either.undo(ended)
    check_story(either)


def test_a_renaming_and_a_cut_are_undone_in_order(either):
    first, _ = begin(either, ""), begin(either, "", keep_open=True)
    scenes.change_scene(either.dean, first, title="First")
    renaming = Entry.objects.filter(table=either.table).latest("revision")
    cut_to(either.dean, first)
    with pytest.raises(Refusal, match="First undo: Back to First"):
        either.undo(renaming.card, revision=renaming.revision)
