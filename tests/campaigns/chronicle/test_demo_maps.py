"""The demos' maps, folders and tags."""

import re
import subprocess

import pytest
from django.test import Client

from campaigns.games.ink.demo import MAP
from campaigns.games.salt.demo import CHART


@pytest.mark.parametrize(
    ("game", "file", "here", "hidden", "folder", "tag", "secret_tag"),
    [
        ("ink", MAP, "The Bursary", "The crypt", "The river", "locked", "way-in"),
        ("salt", CHART, "On deck", "The captain’s grave", "Ashore", "wrecks", "liar"),
    ],
)
def test_a_demo_has_a_map_with_a_hidden_pin_and_starts_no_process(
    db, monkeypatch, game, file, here, hidden, folder, tag, secret_tag
):
    monkeypatch.delattr(subprocess, "run")
    visitor = Client()
    page = visitor.post("/demo/", {"game": game, "player": ""}, follow=True).text
    picture, home = re.search(r'hx-get="((/c/\w+/)pages/\w+/pictures/\w+/)map/"', page).groups()

    assert visitor.get(picture).content == file.read_bytes()
    viewer = visitor.get(f"{picture}map/?peek=on").text
    assert f"<small>You are here</small> <span>{here}</span>" in viewer
    assert hidden not in viewer
    assert folder in visitor.get(f"{home}chronicle/shelf/?by=folder").text
    tags = visitor.get(f"{home}chronicle/shelf/?by=tag").text
    assert tag in tags
    assert secret_tag not in tags

    visitor.post(f"{home}other-chair/")
    assert hidden in visitor.get(f"{picture}map/?peek=on").text
    assert secret_tag in visitor.get(f"{home}chronicle/shelf/?by=tag&peek=on").text
