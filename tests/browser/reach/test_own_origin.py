"""With nothing turned on, a browser asks only the table's own server for anything."""

from urllib.parse import urlsplit

from tests.browser.harness.person import LAPTOP
from tests.browser.harness.server import HOST
from tests.support.stand_ins.push_service import running_push_service


def test_the_pages_request_only_their_own_origin(server, visitor):
    # Without the policy, the browser really sends whatever a page asks for.
    person, hosts = visitor(LAPTOP, bypass_csp=True), set()
    person.page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    person.page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).netloc))
    with running_push_service() as stand_in:
        elsewhere = f"{HOST}:{stand_in.server_port}"
        # One demo of each game: a chair of each kind.
        for chair in (0, 3):
            person.open("/").at("form[action='/demo/'] button").nth(chair).click()
            person.is_live().tap("Chronicle", ".bar")
            person.tap("More", ".bar")
            person.sees("On paper")
            person.close_tray()
        person.at(".composer textarea").fill(f"Look ![here](http://{elsewhere}/a.png) /roll d6")
        person.page.keyboard.press("Enter")
        person.sees("Look", "#log")
        person.is_idle()
        assert (hosts, stand_in.requests) == ({f"{HOST}:{server.port}"}, 0)

        # The same check does see a request to a stand-in.
        person.page.evaluate(f"fetch('http://{elsewhere}/', {{ mode: 'no-cors' }}).then(() => 0)")
        assert (elsewhere in hosts, stand_in.requests) == (True, 1)
