"""Nothing secret reaches a browser that may not see it."""

import re
import socket

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.harness.person import summary_of
from tests.support.routes import OPEN_TO_ANY_PLAYER, SECRET

FETCH_BOTH_WAYS = """async ([path, fields]) => {
    const body = new URLSearchParams(fields);
    const headers = { "X-CSRFToken": document.cookie.match(/bloodink_csrf=(\\w+)/)[1] };
    const post = { method: "POST", body, headers };
    const replies = [await fetch(`${path}?${body}`), await fetch(path, post)];
    return Promise.all(replies.map(async (reply) => [reply.status, await reply.text()]));
}"""


def test_every_route_is_closed_to_a_stranger_and_to_another_player(server, visitor):
    table = server.call("table_with_every_route")
    before = server.call("revision", table["uid"])
    for session in (None, table["stranger"]):
        stranger = visitor(session=session).open("/")
        for request in table["requests"].values():
            for status, text in stranger.page.evaluate(FETCH_BOTH_WAYS, request):
                assert (status, "Corvin" in text) == (404, False), request[0]

    player = visitor(session=table["player"]).open("/")
    for name, request in table["requests"].items():
        if name not in OPEN_TO_ANY_PLAYER:
            for status, text in player.page.evaluate(FETCH_BOTH_WAYS, request):
                assert status != 403, "The token was refused, so nothing was tested"
                assert SECRET not in text, name
    assert server.call("revision", table["uid"]) == before
    player.page.evaluate(FETCH_BOTH_WAYS, table["requests"]["say"])
    assert server.call("revision", table["uid"]) == before + 1


def first_message(server, path, *, session="", host="table.test", origin="own"):
    address = f"{host}:{server.port}"
    with connect(
        f"ws://{address}{path}",
        sock=socket.create_connection(("127.0.0.1", server.port)),
        origin=f"http://{address}" if origin == "own" else origin,
        additional_headers={"Cookie": f"bloodink_session={session}"},
    ) as live:
        return live.recv(20)


def test_the_socket_checks_seat_origin_host_and_page(table, server):
    sessions = table.keys["sessions"]
    path = f"{table.home}live/?since=0&page=play&scholar={table.keys['margot']}"
    assert "Rhetoric" in first_message(server, path, session=sessions["player"])
    for wrong in (
        {"session": ""},
        {"session": sessions["stranger"]},
        {"origin": None},
        {"origin": "http://elsewhere.test"},
        {"origin": f"http://table.test:{server.port - 1}"},
        {"host": "rebound.test"},
    ):
        with pytest.raises(InvalidStatus, match="403"):
            first_message(server, path, **{"session": sessions["player"], **wrong})
    for not_theirs in (path, f"{table.home}live/?since=0&page=table"):
        message = first_message(server, not_theirs, session=sessions["other_player"])
        assert message == "<hx-leave></hx-leave>"


def overhear(person):
    """Every frame and reply that the browser is sent."""
    frames, replies = [], []
    person.page.on(
        "websocket", lambda live: live.on("framereceived", lambda text: frames.append(text))
    )
    person.page.on("requestfinished", lambda request: replies.append(request.response()))

    def heard():
        pages = [reply for reply in replies if reply.status == 200 and "/static/" not in reply.url]
        replies.clear()
        frames.extend(page.text() for page in pages)
        return "".join(frames)

    return heard


def test_a_secret_is_in_no_byte_that_a_player_or_the_tv_receives(table, server, visitor):
    dean, margot, tv = table.dean, table.browser_of("player"), visitor()
    listeners = [overhear(margot), overhear(tv)]
    margot.open(table.home).is_live()
    tv.open(table.keys["tv"]).is_live()

    server.call("load_dice", 937)
    dean.tap("Secret roll")
    dean.field("Dice").fill("d991")
    dean.field("What for").fill(SECRET)
    dean.tap("Roll", "#tray", exact=True)
    dean.sees("A secret roll", "#seals")
    dean.tap("Act as", summary_of("Margot"))
    dean.tick("Rhetoric", "radio")
    dean.tick("In secret")
    dean.press_roll(9, 3)
    table.corvin.tap("Story", ".tabs")
    table.corvin.field("A post").fill(f"{SECRET} whispered")
    table.corvin.tap("Whisper to the Dean", role="checkbox")
    table.corvin.page.reload()
    table.corvin.field("A post").press("Enter")
    dean.sees("Oli whispers to the Dean", "#waiting")
    assert SECRET not in dean.page.content()

    dean.field("A post").fill("Nothing happens.")
    dean.tap("Post", ".composer")
    for person, heard in zip((margot, tv), listeners, strict=True):
        expect(person.at("#log")).to_contain_text("Nothing happens.")
        heard()
        person.page.reload()
        person.is_live()
        assert heard().count("Nothing happens.") >= 2
        for leak in (SECRET, "showing 937", "tests Rhetoric", "Triumph", "whispers"):
            assert leak not in heard()
        # Whole words, since a random token can hold these letters.
        assert not re.search(r"\b[Ss]ecret|\b\d?d991\b", heard())

    dean.at("#seals .seal").last.click()
    dean.sees(SECRET, "#tray")
    dean.tap("Reveal to the table")
    dean.tap("Reveal", "#tray", exact=True)
    margot.sees("The Dean rolls d991", "#newest")
    assert "showing 937" in listeners[0]()


def test_a_peek_covers_itself_again(table):
    dean = table.browser_of("dean", (1440, 900))
    dean.page.add_init_script("delete timingOverrides.peekCover")
    dean.page.clock.install()
    dean.open(table.home).is_live().tap("Whisper to a player")
    dean.tick("Pat")
    dean.field("The whisper").fill(SECRET)
    dean.tap("Whisper", "#tray", exact=True)
    dean.tap("Peek", "#log")
    dean.sees(SECRET, "#tray")
    dean.page.clock.fast_forward(10_000)
    expect(dean.at("body")).not_to_contain_text(SECRET)


def test_a_removed_member_and_a_revoked_tv_hear_nothing_more(table):
    dean, margot, tv = table.dean, table.margot, table.tv
    dean.tap("TV", exact=True)
    dean.tap("Replace the link")
    tv.sees("no longer has a seat")
    dean.close_tray()
    dean.tap("Seats")
    dean.at("#tray summary").get_by_text("Pat").click()
    dean.tap("Remove", "#tray")
    margot.sees("no longer has a seat")
    dean.sees("Pat is removed", "#log")
    expect(margot.at("body")).not_to_contain_text("Pat is removed")
    expect(tv.at("body")).not_to_contain_text("Pat is removed")


def test_a_whisper_from_the_dean_waits_on_the_phone_until_it_is_read(table):
    dean, margot = table.dean, table.margot
    dean.tap("Whisper to a player")
    dean.tick("Pat")
    dean.field("The whisper").fill(SECRET)
    dean.tap("Whisper", "#tray", exact=True)
    margot.tap("Read", "#waiting")
    margot.sees(SECRET, "#tray")
    expect(margot.at(".question")).to_have_count(0)
