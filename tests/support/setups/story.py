"""Helpers that read the story as each Seat gets it."""

from django.test import Client
from django.utils.html import strip_tags

from campaigns.files import markdown_export
from campaigns.models import Scene
from campaigns.story.scenes.cutting import begin_scene
from campaigns.story.scenes.open_scenes import OpenScenes
from rules.log.cards import CardState
from rules.log.history import visible_cards
from rules.models import Card, Entry, Table
from tests.support.cast import client_for, unmarked
from tests.support.processes.live_client import ROW


def table_of(cast):
    return Table.objects.get(pk=cast.table.pk)


def on_screen(cast):
    return OpenScenes(table_of(cast)).on_screen


def begin(cast, title="The crypt", **details):
    """Return the new scene's uid."""
    begin_scene(cast.dean, title, **details)
    return on_screen(cast).uid


def stages(cast):
    return dict(Scene.objects.filter(table=cast.table, removed=False).values_list("title", "stage"))


def newest_card(cast):
    return Card.objects.filter(table=cast.table).latest("position")


def state_now(card):
    return CardState.of(Card.objects.get(pk=card.pk))


def undo_last(cast, seat=None):
    entry = Entry.objects.filter(table=cast.table).latest("revision")
    return cast.undo(entry.card, seat, entry.revision)


def fetch(cast, seat, path="", **query):
    """`path` follows the campaign's address, or the TV's."""
    if seat.is_screen:
        return Client().get(f"/tv/{cast.campaign.screen_key}/{path}", query)
    return client_for(seat).get(f"/c/{cast.table.uid}/{path}", query, follow=True)


def tap(cast, seat, route, *args, **fields):
    return client_for(seat).post(cast.url(route, *args), fields)


def page(cast, seat):
    reply = fetch(cast, seat)
    assert reply.status_code == 200
    return reply.text


def news(cast, seat, since, **query):
    """Without the presence and the unread mark that end every poll."""
    name = {"dean": "table", "player": "play", "screen": "screen"}[seat.role]
    scholar = {cast.player: cast.hero, cast.other_player: cast.friend}.get(seat, "")
    query = {"page": name, "scholar": scholar, "since": since, "parts": 1, **query}
    sent = fetch(cast, seat, "live/", **query).text.partition("<hx-here")[0]
    assert not sent.startswith(("<hx-reload>", "<hx-leave>"))
    return sent


def row(cast, seat, card):
    return {each[1]: each[0] for each in ROW.finditer(page(cast, seat))}[card.uid]


def words_in(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def all_that_reaches(cast, seat, search):
    """Its page, news, cards, lists, exports and what `search` finds, with no Peek."""
    texts = [page(cast, seat), news(cast, seat, 0, away=0)]
    texts.append("".join(markdown_export.log_for(seat)))
    if seat.is_screen:
        return "\n".join(texts)
    browser = client_for(seat)
    paths = [cast.url(name) for name in ("scene", "front", "whole_log", "find", "complete_link")]
    paths += [cast.url("card", card.uid) for card in visible_cards(seat)]
    paths += [cast.url("older", cast.revision + 1), "/"]
    paths += [cast.url("new_scene"), cast.url("change_scene")] if seat.is_dean else []
    for path in paths:
        reply = browser.get(path, {"q": search})
        assert reply.status_code == 200, path
        texts.append(unmarked(reply.text))
    if not seat.is_dean:
        texts.append("".join(markdown_export.markdown_for(seat)))
    return "\n".join(texts)
