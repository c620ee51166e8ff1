import asyncio
from collections import defaultdict

import pytest
from django.apps import apps

from campaigns.access import actions as access
from campaigns.access import gate
from campaigns.autosave import actions as autosave
from campaigns.files import markdown_export
from campaigns.home import actions as home
from campaigns.inquiries import actions as inquiries
from campaigns.live import bus
from campaigns.live.hub import Hub, Subscriber
from campaigns.log import actions as log
from campaigns.models import Page, PageVersion, Picture, SealedHalf, SessionEnd
from campaigns.models.inquiries import SearchAttempt
from campaigns.story.posts import actions as posts
from campaigns.table.news import PagePositionForm, changes_since
from rules.engine.dice import ScriptedDice
from rules.engine.ink.inquiries import InquiryKind
from rules.engine.refusal import Refusal
from rules.models import Card, RateLimitCounter, Seat, Table
from sheets.ink.roster import actions as roster
from sheets.models import Scholar
from tests.support.cast import Cast, client_for
from tests.support.routes import InquiriesAndSpells, PendingFight

NAME = "The Drowned Provost"


def exported(cast, seat):
    return client_for(seat).get(cast.url("export")).getvalue().decode()


def write_page(cast, title, **fields):
    return Page.objects.create(table=cast.table, kind=Page.Kind.NOTE, title=title, **fields)


def every_row():
    models = apps.get_models(include_auto_created=True)
    in_play = (each for each in models if each._meta.app_label in ("rules", "sheets", "campaigns"))
    # A rate limit holds only a count, and lapses by itself.
    return {
        each: list(each.objects.order_by("pk").values())
        for each in in_play
        if each is not RateLimitCounter
    }


def test_home_lists_my_campaigns_and_only_my_scholars(cast, django_assert_max_num_queries):
    Table.objects.filter(pk=cast.table.pk).update(session=9)
    ghost = roster.make_scholar(cast.player, "Ghost").uid
    roster.set_scholar_fate(cast.dean, ghost, Scholar.Fate.DEAD)
    home.start_campaign(cast.player.user, "Pat", "Ashes")
    client = client_for(cast.player)
    with django_assert_max_num_queries(6):
        page = client.get("/").text
    links = (cast.url("play", cast.margot), cast.url("memorial", ghost), cast.url("keeping"))
    assert all(each in page for each in ("Player · session 9", "Ashes", *links))
    assert "Corvin" not in page
    assert "Elsewhere" not in page


def test_an_archived_campaign_is_folded_away_and_can_come_back(cast):
    dean, player = client_for(cast.dean), client_for(cast.player)
    before = cast.revision
    for _ in range(2):
        dean.post(cast.url("archive"))
    assert cast.revision == before + 1
    assert NAME not in player.get("/").text.partition('<details class="archive')[0]
    assert player.get(cast.url("door"), follow=True).status_code == 200
    assert "Bring it back" in dean.get(cast.url("keeping")).text
    dean.post(cast.url("archive"), {"back": ""})
    assert '<details class="archive' not in player.get("/").text


def test_a_player_can_neither_archive_nor_delete(cast):
    player = client_for(cast.player)
    page = player.get(cast.url("keeping")).text
    for route in ("archive", "delete_campaign"):
        assert cast.url(route) not in page
        assert player.post(cast.url(route), {"name": NAME}).status_code == 404
    with pytest.raises(Refusal, match="Only the Dean"):
        home.delete_campaign(cast.player, NAME)


def test_a_player_leaves_and_the_dean_can_undo_it(cast):
    player, invite = client_for(cast.player), cast.campaign.invite_key
    assert "private notes will be out of reach" in player.get(cast.url("keeping")).text
    assert "You have left" in player.post(cast.url("leave"), follow=True).text
    assert player.get(cast.url("export")).status_code == 404
    assert cast.campaign.invite_key == invite
    cast.undo(Card.objects.filter(table=cast.table).latest("position"))
    assert player.get(cast.url("keeping")).status_code == 200


def test_the_last_dean_cannot_leave(cast):
    dean = client_for(cast.dean)
    refused = dean.post(cast.url("leave"))
    assert (refused.status_code, "A table needs a Dean" in refused.text) == (422, True)
    access.set_role(cast.dean, cast.player.uid, co_dean=True)
    assert dean.post(cast.url("leave")).status_code == 302
    assert Seat.objects.get(pk=cast.dean.pk).removed


@pytest.mark.parametrize(
    ("name", "typed"), [(NAME, ""), (NAME, "The Drowned"), (NAME, "\0"), ("🩸", "?"), ("🩸", " ")]
)
def test_deleting_needs_the_name(cast, name, typed):
    home.rename_campaign(cast.dean, name)
    before = every_row()
    refused = client_for(cast.dean).post(cast.url("delete_campaign"), {"name": typed})
    assert (refused.status_code, "aria-invalid" in refused.text) == (422, True)
    assert every_row() == before


def test_deleting_leaves_no_row_and_touches_no_other_campaign(cast, monkeypatch):
    monkeypatch.setattr(home, "DELETE_BATCH_SIZE", 7)
    cast.roll(3)
    before = every_row()
    doomed = Cast()
    PendingFight(doomed), InquiriesAndSpells(doomed)
    doomed.undo(doomed.roll(3))
    access.issue_seat_link(doomed.dean, doomed.player.uid)
    access.request_rejoin(doomed.player, doomed.stranger.user)
    SealedHalf.objects.create(table=doomed.table, page=write_page(doomed, "A page"))
    for model, fields in ((Picture, {}), (PageVersion, {}), (SessionEnd, {"number": 1})):
        model.objects.create(table=doomed.table, **fields)
    home.delete_campaign(doomed.stranger, "Elsewhere")

    dean = client_for(doomed.dean)
    body, tap = {"name": " the drówned  PROVOST!"}, {"Idempotency-Key": "once"}
    assert dean.post(doomed.url("delete_campaign"), body, headers=tap).status_code == 302
    assert every_row() == before
    assert dean.post(doomed.url("delete_campaign"), body).status_code == 404
    assert client_for(doomed.player).get(doomed.url("live")).status_code == 404


@pytest.mark.parametrize(
    ("method", "route"),
    [("post", "say"), ("post", "leave"), ("get", "table"), ("get", "live"), ("get", "export")],
)
def test_a_request_in_flight_gets_a_404(cast, monkeypatch, method, route):
    seat_of = gate.seat_of

    def admit_then_delete(request, **keys):
        seat = seat_of(request, **keys)
        home.delete_campaign(cast.dean, NAME)
        return seat

    monkeypatch.setattr(gate, "seat_of", admit_then_delete)
    send = getattr(client_for(cast.dean), method)
    assert send(cast.url(route), {"text": "Hello", "page": "table", "since": 0}).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_sockets_close_quietly(caplog, monkeypatch):
    cast, hub = Cast(), Hub()
    bookmark = PagePositionForm({"page": "table", "since": 0}).position()

    async def listen():
        reader = Subscriber(cast.dean, bookmark, changes_since)
        hub.add_subscriber(reader)
        while "<hx-news" not in await reader.outbox.get():
            pass
        await hub.in_thread(lambda: home.delete_campaign(cast.dean, NAME))
        await reader.dropped.wait()

    monkeypatch.setattr(bus, "_callbacks", defaultdict(list))
    hub.subscribe_to_bus()
    asyncio.run(asyncio.wait_for(listen(), 20))
    assert not caplog.records


def test_each_export_holds_only_what_its_seat_may_see(cast):
    dean, pat, oli = cast.dean, cast.player, cast.other_player
    SealedHalf.objects.create(table=cast.table, page=write_page(cast, "zopen"), text="zhalf")
    write_page(cast, "zprep", hidden=True)
    write_page(cast, "zconfided", hidden=True, confidants=[pat.uid])
    write_page(cast, "zbinned", removed=True)
    write_page(cast, "zpats", private=True, author=pat)
    write_page(cast, "zdees", private=True, author=dean)
    autosave.save_text(oli, cast.corvin, "notes", "zsheet", seen="")
    posts.whisper(oli, "zwhisper")
    log.roll_dice(dean, "d6", ScriptedDice(3), secret=True)
    inquiries.open_inquiry(dean, InquiryKind.MYSTERY, "zplanned", hidden=True)
    slot = inquiries.open_inquiry(dean, InquiryKind.MYSTERY, "zasked").slots.last()
    autosave.save_text(dean, slot.sealed.uid, "answer", "zanswer", seen="")
    may_see = {
        dean: "zopen zasked zhalf zprep zconfided zdees zsheet zwhisper zplanned zanswer d6:",
        pat: "zopen zasked zconfided zpats",
        oli: "zopen zasked zsheet zwhisper",
    }
    keys = (cast.campaign.invite_key, cast.campaign.screen_key, cast.table.uid)
    planted = {"zbinned", *keys, *" ".join(may_see.values()).split()}
    for seat, words in may_see.items():
        text = exported(cast, seat)
        assert {word for word in planted if word in text} == set(words.split())


def test_no_export_depends_on_an_open_searchs_secret(cast):
    InquiriesAndSpells(cast)
    before = exported(cast, cast.dean), exported(cast, cast.other_player)
    assert SearchAttempt.objects.filter(guess=0).update(secret=17)
    assert (exported(cast, cast.dean), exported(cast, cast.other_player)) == before


def test_the_log_is_exported_by_session_across_batches(cast, monkeypatch):
    monkeypatch.setattr(markdown_export, "BATCH_CARDS", 2)
    Table.objects.filter(pk=cast.table.pk).update(session=1)
    for face in (2, 3, 4):
        cast.roll(face)
    cast.undo(cast.roll(5))
    before, during = exported(cast, cast.player).split("### Session 1\n")
    assert "### Before session 1" in before
    *rolls, undoing = during.strip().splitlines()
    assert [line.split(": ")[1][0] for line in rolls] == ["2", "3", "4"]
    assert undoing.startswith("- The Dean undoes")


def test_users_text_stays_text(cast):
    home.rename_campaign(cast.dean, 'Æther/"<b>"')
    write_page(cast, "![a](b)", text="# One\r\n    <script>\n1. Two\n---\n&lt; `3` & 4")
    response = client_for(cast.player).get(cast.url("export"))
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%A6therb.md"
    lines = response.getvalue().decode().splitlines()
    written = (r"#### !\[a\](b)", r"\# One", r"    \<script\>", "1. Two", r"&lt; \`3\` & 4")
    assert set(written) <= set(lines)
