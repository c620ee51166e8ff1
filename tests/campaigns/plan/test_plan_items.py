"""The people, handouts, clocks, tests and encounters that a prepared scene holds."""

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.models import Clock, Page
from campaigns.plan.actions import remove_item, use_item
from campaigns.story.scenes.cutting import begin_scene
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.rolls.spec import Tag
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Offer
from sheets.ink.fights import encounters, foes
from sheets.ink.fights.bestiary import set_person_figures, staged_encounters
from sheets.ink.party import Party
from sheets.models import Foe
from tests.support.routes import SECRET
from tests.support.setups.chronicle_pages import PERSON, PLACE, jot
from tests.support.setups.plan import add_item, are_done, begin_prepared, items_in, prepare
from tests.support.setups.story import (
    all_that_reaches,
    newest_card,
    on_screen,
    state_now,
    table_of,
    tap,
    undo_last,
)


def playing(cast):
    begin_prepared(cast, uid := prepare(cast))
    return uid


def asked_of(cast):
    return set(Offer.objects.filter(card=newest_card(cast)).values_list("subject", flat=True))


@pytest.mark.parametrize("kind", ["person", "handout", "clock"])
def test_an_item_is_used_once_and_only_in_its_scene(either, kind):
    crypt = prepare(either)
    item = add_item(either.dean, crypt, kind, name="Hale", segments=4)
    with pytest.raises(Refusal, match="not on screen"):
        use_item(either.dean, item)
    begin_prepared(either, crypt)
    assert are_done(either, crypt) == [False]
    use_item(either.dean, item)
    assert "Hale" in state_now(newest_card(either)).headline
    assert are_done(either, crypt) == [True]
    with pytest.raises(AlreadyDone):
        use_item(either.dean, item)


@pytest.mark.parametrize("kind", ["person", "clock", "encounter"])
def test_an_item_whose_use_is_undone_is_ready_again(cast, kind):
    crypt = playing(cast)
    item = add_item(cast.dean, crypt, kind, name="Hale", segments=4)
    use_item(cast.dean, item), undo_last(cast)
    assert are_done(cast, crypt) == [False]
    use_item(cast.dean, item)
    assert are_done(cast, crypt) == [True]


def test_an_item_that_is_taken_out_cannot_be_used_until_that_is_undone(either):
    crypt = playing(either)
    item = add_item(either.dean, crypt, "clock", name="Dawn", segments=8, sealed="on")
    remove_item(either.dean, item)
    with pytest.raises(Refusal, match="no longer in the plan"):
        use_item(either.dean, item)
    undo_last(either), use_item(either.dean, item)
    clock = Clock.objects.get(table=either.table)
    assert (clock.segments, clock.sealed, clock.scene.uid) == (8, True, crypt)


def test_a_name_that_the_chronicle_has_means_that_page(either):
    crypt = playing(either)
    known, hidden = jot(either.player, PERSON, "Hale"), jot(either.dean, PLACE, "The well", "Deep")
    before = Page.objects.count()
    for kind, name in (("person", "HALE"), ("handout", "the well")):
        use_item(either.dean, add_item(either.dean, crypt, kind, name=name))
    hidden.refresh_from_db()
    assert (on_screen(either).people, hidden.hidden) == ([known.person.uid], False)
    assert Page.objects.count() == before


def test_new_words_never_replace_those_of_a_page(cast):
    jot(cast.dean, PLACE, "The well", "Deep")
    with pytest.raises(Refusal, match="has a page already"):
        add_item(cast.dean, prepare(cast), "handout", name="The well", text="Shallow")


def test_an_item_follows_its_page_through_a_renaming_and_a_deletion(cast):
    crypt = playing(cast)
    item = add_item(cast.dean, crypt, "person", name="Hale")
    uid = Page.objects.get(title="Hale").uid
    chronicle.rename_page(cast.dean, uid, "Dr Hale")
    chronicle.delete_page(cast.dean, uid)
    with pytest.raises(AlreadyDone):
        use_item(cast.dean, item)
    chronicle.restore_page(cast.dean, uid), use_item(cast.dean, item)
    assert state_now(newest_card(cast)).title == "Dr Hale is here"


def test_a_prepared_person_whom_the_players_have_named_meanwhile_is_brought_in(either):
    crypt = playing(either)
    item = add_item(either.dean, crypt, "person", name="Hale")
    theirs = jot(either.player, PERSON, "Hale")
    use_item(either.dean, item)
    assert (on_screen(either).people, are_done(either, crypt)) == ([theirs.person.uid], [True])


def test_a_prepared_test_is_asked_of_those_in_the_scene_as_often_as_needed(either):
    begin_scene(either.dean, "The quad"), begin_scene(either.dean, absent=[either.friend])
    crypt = playing(either)
    item = add_item(either.dean, crypt, "test", purpose="Hold the door")
    for _ in range(2):
        use_item(either.dean, item)
        assert state_now(newest_card(either)).purpose == "Hold the door"
        assert asked_of(either) == {either.hero}
        with pytest.raises(AlreadyDone, match="still to roll"):
            use_item(either.dean, item)
        undo_last(either)


def test_a_prepared_test_keeps_its_terms(cast, ship):
    terms = {"purpose": "Lie & run", "skill": "Rhetoric", "penalty": 6, "tags": [Tag.SOCIAL]}
    use_item(cast.dean, add_item(cast.dean, playing(cast), "test", **terms))
    assert state_now(newest_card(cast)).conditions == "Rhetoric · a d6 Penalty · Social"
    use_item(ship.dean, add_item(ship.dean, playing(ship), "test", purpose="Row", approach="SALT"))
    assert state_now(newest_card(ship)).approach == "SALT"


def test_a_scene_holds_only_what_its_game_has(cast, ship):
    for here, kind in ((ship, "encounter"), (cast, "inquiry"), (cast, "dragon")):
        with pytest.raises(Refusal, match="cannot hold"):
            add_item(here.dean, prepare(here), kind, name="Rats")


def test_the_same_foe_in_two_scenes_is_two_encounters(cast):
    crypt, tower = prepare(cast), prepare(cast, "The tower")
    item = add_item(cast.dean, crypt, "encounter", name="Rat", count=2)
    add_item(cast.dean, tower, "encounter", name="Rat", count=3)
    begin_prepared(cast, crypt), use_item(cast.dean, item)
    assert [each.name for each in Party(table_of(cast)).foes] == ["Rat 1", "Rat 2"]
    (later,) = items_in(cast, tower)
    assert (later.state.about, later.state.is_done) == ("3 × Rat", False)


def test_a_staged_encounter_in_two_scenes_is_fought_once(cast):
    ambush = encounters.stage_encounter(cast.dean, "An ambush").uid
    encounters.add_foes(cast.dean, "Rat", staged_in=ambush)
    crypt, tower = playing(cast), prepare(cast, "The tower")
    item, _ = (add_item(cast.dean, each, "encounter", name="an ambush") for each in (crypt, tower))
    use_item(cast.dean, item)
    assert (are_done(cast, tower), staged_encounters(cast.table)) == ([True], [])
    assert "An ambush" in state_now(newest_card(cast)).details


def test_an_encounter_does_not_name_a_foe_who_was_disguised_while_staged(cast):
    cast.hero, cast.friend = cast.margot, cast.corvin
    item = add_item(cast.dean, playing(cast), "encounter", name=SECRET)
    foe = Foe.objects.get(table=cast.table)
    foes.change_foe(cast.dean, foe.uid, "A masked figure", foe.figures)
    use_item(cast.dean, item)
    for seat in (cast.player, cast.screen):
        reached = all_that_reaches(cast, seat, SECRET[:5])
        assert ("A masked figure" in reached, SECRET in reached) == (True, False)


def test_the_dean_goes_back_to_a_scene_and_its_unused_items_after_a_detour(either):
    crypt = playing(either)
    dawn, dusk = (add_item(either.dean, crypt, "clock", name=n, segments=4) for n in "AB")
    use_item(either.dean, dawn)
    begin_scene(either.dean, "A detour")
    tap(either, either.dean, "begin_planned", crypt)
    assert on_screen(either).title == "A detour"
    tap(either, either.dean, "begin_planned", crypt, again="on")
    assert (on_screen(either).uid, are_done(either, crypt)) == (crypt, [True, False])
    undo_last(either)
    assert on_screen(either).title == "A detour"
    tap(either, either.dean, "begin_planned", crypt, again="on")
    use_item(either.dean, dusk)
    assert are_done(either, crypt) == [True, True]


def test_a_planned_foe_has_the_figures_given_since_and_may_be_a_beast(cast):
    crypt, hale = playing(cast), jot(cast.dean, PERSON, "Hale")
    items = [add_item(cast.dean, crypt, "encounter", name="Hale")]
    items.append(add_item(cast.dean, crypt, "encounter", name="Gloam", not_folk="on"))
    set_person_figures(cast.dean, hale.uid, Figures(competence=5))
    for item in items:
        use_item(cast.dean, item)
    fighting = Foe.objects.order_by("pk")
    assert [(foe.figures.competence, foe.person.is_beast) for foe in fighting] == [
        (5, False),
        (2, True),
    ]


def test_a_person_is_in_a_scenes_plan_once(cast):
    add_item(cast.dean, crypt := prepare(cast), "person", name="Hale")
    with pytest.raises(Refusal, match="plan already"):
        add_item(cast.dean, crypt, "person", name="hale")
