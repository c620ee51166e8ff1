import io
import json
import re
import socket

import pytest

from bloodink_site.command import main
from tests.support.cast import client_for
from tests.support.setups.campaign_files import exported


def test_demo_prints_a_working_link_for_each_seat(db, client, capsys):
    main(["demo", "--json"])
    links = json.loads(capsys.readouterr().out)
    assert (list(links), len(links["players"])) == (["dean", "players", "screen"], 3)
    assert "Ask for a test" in client.post(links["dean"], follow=True).text
    assert "President of the Union" in client.post(links["players"][2], follow=True).text
    assert "Ysolde tests Ciphers" in client.get(links["screen"]).text


def test_login_link_lets_the_host_pick_a_seat(cast, client, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    main(["login-link"])
    printed = capsys.readouterr().out
    assert "Dee, Dean at The Drowned Provost" in printed
    client.post(re.search(r"/seat/[\w-]+/", printed)[0])
    assert client.get(cast.url("table")).status_code == 200


def test_login_link_for_an_account(cast, client, capsys):
    client_for(cast.dean).post("/account/", {"username": "dee", "password": "drowned provost"})
    main(["login-link", "Dee"])
    client.post(re.search(r"/device/[\w-]+/", capsys.readouterr().out)[0])
    assert client.get(cast.url("table")).status_code == 200


def test_login_link_for_nobody_says_so(cast):
    with pytest.raises(SystemExit, match="no seat or account is called 'zed'"):
        main(["login-link", "zed"])


def test_a_port_in_use_gets_a_clear_error():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(SystemExit, match="Try --port"),
    ):
        main(["--port", str(taken.getsockname()[1])])


def test_import_prints_a_link_to_the_deans_seat(cast, client, capsys, tmp_path):
    file = tmp_path / "campaign.bloodink"
    file.write_bytes(exported(cast.dean))
    main(["import", str(file)])
    page = client.post(re.search(r"/seat/[\w-]+/", capsys.readouterr().out)[0], follow=True)
    assert ("Ask for a test" in page.text, cast.table.uid in page.text) == (True, False)
    file.write_text("not a campaign")
    with pytest.raises(SystemExit, match="Nothing was imported"):
        main(["import", str(file)])
