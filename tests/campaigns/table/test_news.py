import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.live.pages import LivePage, PagePosition
from campaigns.live.snapshot import TableSnapshot
from campaigns.log import actions as log
from campaigns.story.posts import actions as posts
from campaigns.table.news import LEAVE, MAX_MISSED, RELOAD, changes_since
from campaigns.x_card.actions import raise_x_card
from rules.engine.dice import ScriptedDice
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import turns
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.models import Scholar
from tests.support.cast import client_for, in_private
from tests.support.setups.plan import add_item, begin_prepared
from tests.support.setups.plan import prepare as prepare_scene


def news(cast, since, away=None):
    bookmark = PagePosition(LivePage("play", cast.margot), since, away)
    return changes_since(TableSnapshot(cast.table.pk), cast.player, bookmark)


def test_an_older_card_that_was_amended_is_sent_again(cast):
    card = cast.corvin_rolls(3)
    remark = posts.say(cast.dean, "Later")
    since = cast.revision
    amending.spend_serendipity(cast.other_player, card.uid)
    assert f'id="row-{card.uid}"' in news(cast, since)
    assert remark.uid not in news(cast, since)


def test_a_secret_roll_sends_a_player_nothing_at_all(cast):
    since = cast.revision
    log.roll_dice(cast.dean, "d100", ScriptedDice(62), secret=True)
    cast.roll(10, 1, seat=cast.dean, secret=True)
    for _ in range(MAX_MISSED):
        posts.whisper(cast.other_player, "Psst")
    assert news(cast, since, away=since) == ""


def test_the_sheet_is_sent_only_when_it_changed(cast):
    since = cast.revision
    deal.deal_stress(cast.dean, cast.corvin, 1)
    assert 'id="sheet"' not in news(cast, since)
    autosave.save_text(cast.dean, cast.rhetoric, "name", "Oratory", seen="Rhetoric")
    assert "Oratory" in news(cast, since)


def test_a_page_far_behind_or_ahead_reloads(cast):
    since = cast.revision
    assert news(cast, since + 1) == RELOAD
    for _ in range(MAX_MISSED + 1):
        posts.say(cast.dean, "On and on")
    assert news(cast, since) == RELOAD


def test_a_page_whose_scholar_was_handed_over_leaves(cast):
    since = cast.revision
    roster.hand_over_scholar(cast.dean, cast.margot, cast.other_player.uid)
    assert news(cast, since) == LEAVE


def test_while_you_were_away_is_short_and_puts_my_scholar_first(cast):
    since = cast.revision
    deal.deal_stress(cast.dean, cast.margot, 5)
    for _ in range(6):
        posts.say(cast.other_player, "Chatter")
    summary = news(cast, cast.revision, away=since)
    assert "The Dean deals Margot 5 Stress" in summary
    assert (summary.count("Chatter"), "And 4 more" in summary) == (2, True)


def grow(cast):
    for number in range(6):
        seat = cast.seat(f"Player {number}")
        scholar = roster.make_scholar(seat, f"Scholar {number}").uid
        sheet.add_skill(cast.dean, scholar, "Lore")
        sheet.add_flaw(seat, scholar, "Vanity")
        posts.whisper(seat, "Psst")
        for _ in range(8):
            cast.corvin_rolls(10, 1)


def a_roll(cast):
    player, url = client_for(cast.player), cast.url("roll", cast.margot)

    def headers():
        return {
            "Idempotency-Key": f"tap {cast.revision}",
            "Bookmark": f"page=play&scholar={cast.margot}&since={cast.revision}",
            "In-Tray": "true",
        }

    player.post(url, headers=headers())
    second = headers()
    return lambda: player.post(url, {"skill": cast.rhetoric}, headers=second).text


def a_page(seat, url):
    client = client_for(seat)
    client.get(url)
    return lambda: client.get(url).text


def a_push_to_everyone(cast):
    """With the X-card in it, so that every sheet is drawn."""
    since = cast.revision
    cast.roll(5, 2, push=True)
    raise_x_card(cast.player)
    pages = {cast.dean: LivePage("table"), cast.screen: LivePage("screen")}
    pages |= {each.player: LivePage("play", each.uid) for each in Scholar.objects.all()}

    def push():
        scene = TableSnapshot(cast.table.pk)
        return "".join(
            changes_since(scene, seat, PagePosition(page, since)) for seat, page in pages.items()
        )

    return push


@pytest.mark.parametrize("grown", [False, True])
@pytest.mark.parametrize(
    ("prepare", "queries"),
    [
        (a_roll, 34),
        (lambda cast: a_page(cast.player, cast.url("play", cast.margot)), 24),
        # The cast is on its first evening, whose list costs the Table four small queries.
        (lambda cast: a_page(cast.dean, cast.url("table")), 27),
        (a_push_to_everyone, 27),
    ],
    ids=["roll", "play page", "dashboard", "push"],
)
def test_query_counts_are_pinned_and_do_not_grow_with_the_party_or_the_log(
    stopped_clock, cast, prepare, queries, grown
):
    if grown:
        grow(cast)
    cast.roll(5)
    request = prepare(cast)
    with CaptureQueriesContext(connection) as captured:
        assert "Margot" in request()
    # The bus is a statement on PostgreSQL alone.
    statements = [q["sql"] for q in captured if not re.search("SAVEPOINT|pg_notify", q["sql"])]
    assert len(statements) == queries, "\n".join(each[:110] for each in statements)


def test_a_roll_does_not_read_the_plan_or_the_party_cards_again(stopped_clock, cast):
    begin_prepared(cast, crypt := prepare_scene(cast))
    add_item(cast.dean, crypt, "person", name="Hale")
    dean, before = in_private(cast.dean), TableSnapshot(cast.table.pk)
    for _ in range(2):
        since = cast.revision
        cast.roll(3)
        snapshot = TableSnapshot(cast.table.pk)
        snapshot.follow(before)
        with CaptureQueriesContext(connection) as captured:
            sent = changes_since(snapshot, dean, PagePosition(LivePage("table"), since))
        before = snapshot
    assert "What follows?" in sent
    assert not [q for q in captured if re.search("planitem|deannotes|_debt|_flaw|_clock", q["sql"])]


def test_the_regions_sent_to_a_player_do_not_say_what_the_dean_did_in_secret(cast):
    def regions_after(secret):
        since = cast.revision
        secret()
        autosave.save_text(cast.player, cast.margot, "notes", f"At {since}", seen="")
        return re.findall(r'<hx-region id="(\w+)"', news(cast, since))

    def hidden_page():
        chronicle.get_or_create_page(cast.dean, "handout", "A letter")

    assert regions_after(hidden_page) == regions_after(
        lambda: posts.whisper(cast.other_player, "Hi")
    )


def test_a_turn_draws_no_sheet_and_a_remark_no_region(cast):
    def regions_after(act):
        since, page = cast.revision, LivePage("play", cast.margot)
        act()
        sent = changes_since(TableSnapshot(cast.table.pk), cast.player, PagePosition(page, since))
        assert "<hx-news" in sent
        return re.findall(r'<hx-region id="(\w+)"', sent)

    cast.foe()
    after_a_turn = regions_after(lambda: turns.end_turn(cast.player, cast.margot))
    assert ("turns" in after_a_turn, "sheet" in after_a_turn) == (True, False)
    assert regions_after(lambda: posts.say(cast.player, "Well met")) == []


def test_only_the_changed_line_of_a_list_is_sent_to_a_page_that_takes_parts(cast):
    since, page = cast.revision, LivePage("table")
    deal.deal_stress(cast.dean, cast.corvin, 1)
    snapshot = TableSnapshot(cast.table.pk)
    for takes_parts in (True, False):
        sent = changes_since(
            snapshot, cast.dean, PagePosition(page, since, takes_parts=takes_parts)
        )
        assert f'id="summary-{cast.corvin}"' in sent
        assert (f'id="summary-{cast.margot}"' in sent) != takes_parts
