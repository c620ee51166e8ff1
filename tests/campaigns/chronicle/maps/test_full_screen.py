"""Opening pictures at full screen: a scene's, a portrait, and a revealed handout."""

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.reveals import reveal_page
from campaigns.models import Page, Scene
from campaigns.plan.actions import prepare_scene
from campaigns.story.faces.actions import set_portrait
from campaigns.story.scenes.actions import set_scene_picture
from campaigns.story.scenes.cutting import begin_scene
from rules.models import Card
from tests.support.cast import client_for, picture
from tests.support.routes import SECRET
from tests.support.setups.chronicle_pages import HANDOUT, PERSON
from tests.support.setups.maps import new_map


def test_an_open_map_closes_when_its_page_is_deleted(cast):
    town = new_map(cast.dean)
    chronicle.delete_page(cast.dean, town.page)
    assert town.get(cast.player, opened=1).text.startswith("<hx-tray></hx-tray><hx-notice>")
    assert town.get(cast.player).status_code == 422


def test_a_scenes_picture_opens_but_a_prepared_one_only_for_the_dean(cast):
    begin_scene(cast.dean, "The porch")
    set_scene_picture(cast.dean, Scene.objects.get().uid, picture((30, 20)))
    uid, address = Scene.objects.get().picture, cast.url("whole_scene_picture")
    player = client_for(cast.player)
    assert address in player.get(cast.url("scene")).text
    assert cast.url("scene_picture", uid) in player.get(address).text

    prepared = prepare_scene(cast.dean, SECRET)
    Scene.objects.filter(pk=prepared.pk).update(picture="a" * 12)
    refused = player.get(address, {"picture": "a" * 12})
    assert (refused.status_code, SECRET in refused.text) == (422, False)
    shown = client_for(cast.dean).get(address, {"picture": "a" * 12}).text
    assert SECRET in shown
    assert "data-covers-itself" in shown


def test_a_scholars_portrait_and_a_persons_open_without_pins(cast):
    other, address = client_for(cast.other_player), cast.url("whole_portrait", cast.margot)
    assert "no portrait" in other.get(address).text
    set_portrait(cast.player, cast.margot, picture())
    assert address in other.get(cast.url("scene")).text
    assert "The picture of Margot" in other.get(address).text

    bursar = Page.objects.get(uid=new_map(cast.dean, "The Bursar", PERSON).page)
    shown = other.get(cast.url("whole_portrait", bursar.person.uid)).text
    assert "The picture of The Bursar" in shown
    assert 'id="map-pins"' not in shown


def test_a_handouts_card_shows_its_picture_to_those_who_were_shown_it(cast):
    letter = new_map(cast.dean, SECRET, HANDOUT, hidden=True)
    reveal_page(cast.dean, letter.page, cast.player.uid)
    card = Card.objects.latest("position").uid
    assert letter.url() in client_for(cast.player).get(cast.url("card", card)).text
    assert letter.picture not in client_for(cast.dean).get(cast.url("card", card)).text
    assert f"{letter.url()}?peek=on" in client_for(cast.dean).get(cast.url("peek", card)).text
