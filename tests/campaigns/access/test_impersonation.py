"""Nobody passes as the Dean, or as another player, by their name."""

import pytest

from campaigns.access import actions as access
from campaigns.log import actions as log
from campaigns.story.posts import actions as posts
from rules.engine.dice import ScriptedDice
from rules.engine.refusal import Refusal
from rules.log.cards import CardState
from rules.models import Seat
from tests.support.cast import client_for

TITLES = [
    *("The Dean", "the  DEAN", "TheDean", "Dean", "The Dean.", "The-Dean", "The Déan", "The D3an"),
    *("The Dean (really)", "Co-Dean", "GM", "The G.M.", "Game Master", "the gm"),
    *("The\u00a0Dean", "The De\u200ban", "The Dean\u3164", "\u2800Dean", "D\u00adean\ufe0f"),
    # Cyrillic, Greek, full-width, mathematical, small capitals, Cherokee, and right to left.
    *("\u0422h\u0435 D\u0435\u0430n", "\u03a4\u0397\u0395 D\u0395\u0391\u039d"),
    *("\uff27\uff2d", "\U0001d403\U0001d41e\U0001d41a\U0001d427", "\u1d05\u1d07\u1d00\u0274"),
    *("\u13a0\u13ac\u13aaN", "The Dea\u0578", "The \u202enaeD"),
]
NAMES = [
    "Dean W.",
    "Deanna",
    "Sean",
    "Theo",
    "Dan",
    "Gem",
    "Иван",
    "Ум",
    "李明",
    "मीरा",
    "🦊",
    "Naed",
]


@pytest.mark.parametrize("name", TITLES)
def test_a_name_that_reads_as_a_title_is_refused_in_either_game(cast, ship, name):
    for table in (cast.table, ship.table):
        with pytest.raises(Refusal, match="whoever runs the game"):
            access.take_seat(table, None, name)


def test_other_names_are_seated_and_speak_as_they_are(cast):
    names = [*NAMES, "मोर", "José", "Jose", "🐺"]
    assert [cast.seat(name).title for name in names] == names


@pytest.mark.parametrize(
    "name", ["P\u200bat", "\u0420\u0430t", "\uff30at", "D\u0435\u0435", "нина"]
)
def test_a_name_that_looks_like_a_seated_one_is_refused(cast, name):
    cast.seat("Нина")
    with pytest.raises(Refusal, match="already seated"):
        cast.seat(name)


@pytest.mark.parametrize("name", ["\u200b", "\u3164 \u2800"])
def test_a_name_that_cannot_be_seen_is_refused(cast, client, name):
    page = client.post(f"/join/{cast.campaign.invite_key}/", {"name": name}).text
    assert "can be seen" in page


def test_a_player_who_has_such_a_name_already_is_called_a_player(cast):
    """As in an older database or file, or when a Dean of that name steps down."""
    Seat.objects.filter(pk=cast.player.pk).update(name="The Dean")
    pat = Seat.objects.get(pk=cast.player.pk)
    cards = [
        posts.say(pat, "Roll."),
        posts.whisper(cast.dean, "Hush.", pat.uid),
        log.roll_dice(pat, "d6", ScriptedDice(4)),
    ]
    assert [CardState.of(card).headline for card in cards] == [
        "A player called “The Dean”: “Roll.”",
        "The Dean whispers to A player called “The Dean”: “Hush.”",
        "A player called “The Dean” rolls d6: 4",
    ]


def test_only_a_deans_remark_bears_the_deans_mark(cast):
    def marks():
        page = client_for(cast.other_player).get(cast.url("door"), follow=True).text
        return page.count('<bdi class="brass">')

    posts.say(cast.player, "I am the Dean.")
    assert marks() == 0
    posts.say(cast.dean, "You are not.")
    assert marks() == 1
