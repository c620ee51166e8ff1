"""What is sealed, private or unrevealed reaches no player and no TV."""

import re
from itertools import product

import pytest
from django.apps import apps
from django.test import Client

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import searches
from campaigns.log import actions as log
from campaigns.models import Page, PageVersion, Scene
from campaigns.sessions import actions as sessions
from campaigns.story.clocks import actions as clocks
from campaigns.story.posts import actions as posts
from campaigns.story.scenes.actions import set_scene_picture
from campaigns.story.scenes.cutting import begin_scene
from rules.engine.dice import ScriptedDice
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.inquiries import InquiryKind
from rules.models import EditConflict, Row
from sheets.ink.debts import actions as debts
from sheets.ink.fights import encounters
from sheets.ink.fights.bestiary import save_to_bestiary
from sheets.ink.rolling.choices import RollChoices
from tests.support.cast import client_for, picture, unmarked
from tests.support.routes import campaign_routes
from tests.support.setups.chronicle_pages import HANDOUT, NOTE, PERSON, PLACE, jot, write
from tests.support.setups.plan import add_item, prepare, write_notes
from tests.support.setups.vaults import import_notes


def plant_markers(cast):
    """In every sealed, private or unrevealed field. Each marker names its place."""
    dean, oli = cast.dean, cast.other_player
    sessions.start_session(dean)
    for kind in (PERSON, PLACE, Page.Kind.CLUE, NOTE, HANDOUT):
        hidden = jot(dean, kind, f"zqxsecret hidden {kind}", "zqxsecret text [[The lodge]]")
        write(dean, hidden.sealed, "zqxsecret sealed")
    chronicle.set_picture(dean, hidden.uid, picture((9, 9)))
    reveals.reveal_page(dean, hidden.uid, oli.uid)
    chronicle.delete_page(dean, jot(dean, NOTE, "zqxsecret deleted", "zqxsecret").uid)
    for seat in (dean, oli):
        jot(seat, NOTE, "zqxsecret private", "zqxsecret [[The lodge]]", private=True)

    lodge = jot(
        dean, PLACE, "zqxsecret old name", "zqxsecret draft, long enough to be kept as a version"
    )
    autosave.save_text(dean, lodge.uid, "text", "A cold room", seen="something else")
    assert all(
        model.objects.filter(row=lodge.uid).exists() for model in (PageVersion, EditConflict)
    )
    chronicle.rename_page(dean, lodge.uid, "The lodge")
    write(
        dean,
        write(dean, lodge.sealed, "zqxsecret sealed once, at some length, and then rewritten"),
        "zqxsecret",
    )
    reveals.show_on_tv(dean, reveals.reveal_page(dean, lodge.uid).uid)

    autosave.save_text(oli, cast.corvin, "notes", "zqxsecret notes", seen="")
    posts.whisper(oli, "zqxsecret whisper about the lodge")
    log.roll_dice(dean, "d6", ScriptedDice(3), purpose="zqxsecret secret roll", secret=True)
    encounters.add_foes(
        dean, "zqxsecret Foe", staged_in=encounters.stage_encounter(dean, "zqxsecret ambush").uid
    )
    save_to_bestiary(dean, "zqxsecret beast", Figures())
    inquiries.open_inquiry(dean, InquiryKind.MYSTERY, "zqxsecret why", "zqxsecret", hidden=True)
    for slot in inquiries.open_inquiry(dean, InquiryKind.MYSTERY, "Who?").slots.all():
        for field in slot.sealed.autosaved_fields:
            autosave.save_text(dean, slot.sealed.uid, field, f"zqxsecret {field}", seen="")
    searches.roll_search(
        cast.player,
        slot.inquiry.slots.get(number=2).uid,
        cast.margot,
        RollChoices(),
        ScriptedDice(3, house=ScriptedDice(9)),
    )
    debts.record_debt(cast.player, cast.margot, "The Bursar", "Battels", owes=True)
    write(dean, Page.objects.get(title="The Bursar").sealed, "zqxsecret")
    clocks.tick_clock(dean, clocks.start_clock(dean, "zqxsecret clock", 4, sealed=True).uid)
    posts.correct_post(oli, posts.say(oli, "zqxsecret corrected").uid, "Nothing")
    posts.withdraw_post(oli, posts.say(oli, "zqxsecret withdrawn").uid)
    heading = begin_scene(dean, "Too soon", words="zqxsecret words")
    set_scene_picture(dean, Scene.objects.get(title="Too soon").uid, picture((9, 9)))
    cast.undo(heading)
    planned = prepare(cast, "zqxsecret scene", place="zqxsecret place", words="zqxsecret words")
    set_scene_picture(dean, planned, picture((9, 9)))
    add_item(dean, planned, "test", purpose="zqxsecret test")
    for subject in (planned, cast.margot):
        write_notes(dean, subject, "zqxsecret notes")
    note = "---\ntags: [zqxsecret]\naliases: [zqxsecret]\n---\nOpen %%zqxsecret ![[a.png]]%%"
    import_notes(dean, {"zqxsecret/Imported.md": note, "a.png": picture((9, 9)).read()})
    reveals.reveal_page(dean, Page.objects.get(title="Imported").uid)
    write(dean, sessions.end_session(dean).sealed, "zqxsecret")
    sessions.start_session(dean)


@pytest.mark.slow
@pytest.mark.postgres
def test_a_player_and_the_tv_are_sent_no_marker_by_any_route(cast):
    plant_markers(cast)
    rows = [model for model in apps.get_models() if issubclass(model, Row)]
    uids = {
        name: [
            uid
            for model in rows
            if model.__name__ in kinds
            for uid in model.objects.filter(table=cast.table).values_list("uid", flat=True)
        ]
        for name, kinds in {
            "page": {"Page"},
            "picture": {"Picture"},
            "card": {"Card"},
            "slot": {"Slot"},
            "foe": {"Foe"},
            "uid": {"Inquiry", "Attempt", "Encounter", "Picture", "ScenePicture"},
            "clock": {"Clock"},
            "scene": {"Scene"},
            "item": {"PlanItem"},
            "person": {"Person"},
            "scholar": {"Scholar"},
        }.items()
    } | {
        "table": [cast.table.uid],
        "who": [cast.margot],
        "other": [cast.corvin],
        "before": ["9999"],
    }
    asked = {
        "peek": "on",
        "sealed": "on",
        "edit": "on",
        "page": "play",
        "scholar": cast.margot,
        "since": 0,
        "away": 0,
        "parts": 1,
    }
    queries = {
        name: [{"q": word} for word in ("zqx", "lodge", "hidden")] for name in ("find", "whole_log")
    }
    queries |= {
        "shelf": [{"kind": kind} for kind in (*Page.Kind, "private")],
        "complete_link": [{"q": "zqx"}, {}],
        "follow_link": [{"name": "The lodge", "at": 1}],
        "page": [{}, {"edit": None}],
    }

    player, pages = client_for(cast.player), 0
    for name, pattern in campaign_routes().items():
        places = re.findall(r"<\w+:(\w+)>", pattern)
        for values in product(*(uids[place] for place in places)):
            path = "/" + re.sub(r"<[^>]+>", "{}", pattern).format(*values)
            for query in queries.get(name, [{}]):
                response = player.get(
                    path, {k: v for k, v in (asked | query).items() if v is not None}
                )
                body = unmarked(response.getvalue().decode(errors="replace").lower())
                assert "zqxsecret" not in body, path
                assert response["Content-Type"] != "image/webp", path
                pages += response.status_code == 200
            if response.status_code == 405:
                break
    assert pages > 80
    tv = f"/tv/{cast.campaign.screen_key}/"
    for path in (tv, f"{tv}live/?page=screen&since=0&away=0"):
        assert "zqxsecret" not in Client().get(path).text

    dean = client_for(cast.dean)
    for name in ("table", "front", "session_zero", "all_sessions", "whole_log", "all_bonds"):
        assert "zqxsecret" not in dean.get(cast.url(name)).text
    assert "zqxsecret hidden" not in unmarked(dean.get(cast.url("find"), {"q": "hidden"}).text)
    peeked = dean.get(cast.url("find"), {"q": "hidden", "peek": "on"})
    assert "zqxsecret hidden" in unmarked(peeked.text)


def test_writing_in_secret_sends_a_player_nothing(cast):
    lodge, since = jot(cast.player, PLACE, "The lodge"), cast.revision
    write(cast.dean, lodge.sealed, "A trapdoor")
    jot(cast.dean, NOTE, "Plan", "Soon")
    jot(cast.other_player, NOTE, "Diary", "Dear diary", private=True)
    news = {"page": "play", "scholar": cast.margot, "since": since}
    assert "<hx-news" not in client_for(cast.player).get(cast.url("live"), news).text


def test_the_deans_private_note_waits_for_a_peek_and_covers_itself(cast):
    note, dean = jot(cast.dean, NOTE, "Mine", "zqxsecret", private=True), client_for(cast.dean)
    for path in (f"{cast.url('find')}?q=mine&", f"{cast.url('page', note.uid)}?"):
        assert "zqxsecret" not in dean.get(path).text
        assert all(each in dean.get(f"{path}peek=on").text for each in ("zqxsecret", "covers-its"))


def test_only_the_deans_peek_searches_a_mysterys_seal(cast):
    mystery = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who?")
    sealed = mystery.slots.get(number=2).sealed.uid
    autosave.save_text(cast.dean, sealed, "answer", "The comet zqxsecret", seen="")
    asked = ((cast.dean, "on"), (cast.dean, ""), (cast.player, "on"))
    found = [client_for(s).get(cast.url("find"), {"q": "comet", "peek": p}).text for s, p in asked]
    assert ["zqxsecret" in each for each in found] == [True, False, False]


def test_a_peek_at_a_foes_page_leads_to_the_prep_on_them(cast):
    prep = jot(cast.dean, PERSON, "Grey Abbot", "Fears bells")
    cast.foe("Grey Abbot")
    public = Page.objects.get(title="Grey Abbot", hidden=False)
    assert prep.uid in client_for(cast.dean).get(cast.url("sealed_half", public.uid)).text
