import pytest

from campaigns.games.ink.charts import dice_statistics
from campaigns.games.ink.charts.dice_statistics import dice_statistics_of
from campaigns.games.ink.charts.track_charts import (
    BOTTOM,
    LEFT,
    MAX_LABELS,
    RIGHT,
    TOP,
    build_chart,
    charts_of,
)
from campaigns.models import SessionEnd
from rules.engine.odds import chances
from rules.models import Card, CardSearchEntry
from sheets.ink.roster import actions as roster
from sheets.models import Scholar
from tests.support.cast import client_for, state_of


def end(cast, number, tracks, **fields):
    SessionEnd.objects.create(table=cast.table, number=number, tracks=tracks, **fields)


def fell(row):
    return [count.actual for count in row.counts]


def test_an_empty_campaign_says_what_will_appear(cast):
    page = client_for(cast.player).get(cast.url("charts")).text
    assert page.startswith("<hx-leaf>")
    assert "Once a session has ended" in page
    assert "Once a Scholar has made a test" in page


def test_a_chart_runs_from_a_scholars_first_session_to_now(cast):
    end(cast, 1, {cast.margot: [2, 0, 1]})
    end(cast, 2, {cast.margot: [4, 3, 1], cast.corvin: [1, 1, 1]})
    end(cast, 3, {cast.margot: [9, 9, 9]}, removed=True)
    cast.set(cast.margot, stress=5, blood_marks=1, blood_stain=2)
    roster.set_scholar_fate(cast.dean, cast.corvin, Scholar.Fate.RETIRED)
    margot, corvin = charts_of(cast.table)
    assert margot.readings == (("1", [2, 0, 1]), ("2", [4, 3, 1]), ("Now", [5, 7, 0]))
    assert [label for label, _ in corvin.readings] == ["2", "End"]


@pytest.mark.parametrize("count", [1, 2, 15, 200])
def test_a_chart_stays_in_its_frame_and_labels_its_last_reading(count):
    drawn = build_chart("Margot", "", [(str(n), (0, n, 3)) for n in range(count)], max(count, 3))
    points = [point for series in drawn.series for point in series.markers]
    assert all(LEFT <= x <= RIGHT and TOP <= y <= BOTTOM for x, y in points)
    assert len(drawn.x_labels) <= MAX_LABELS
    assert drawn.x_labels[-1] == (str(count - 1), RIGHT)


def test_the_leaf_has_words_for_each_picture(cast):
    Scholar.objects.filter(uid=cast.margot).update(name="<i>M")
    end(cast, 1, {cast.margot: [2, 0, 1]})
    cast.roll(3)
    page = client_for(cast.player).get(cast.url("charts")).text
    assert "&lt;i&gt;M, by session, ending at Stress" in page
    assert "<td>2</td><td>0</td><td>1</td>" in page
    assert "newest 2,000 tests" in page
    assert "<i>" not in page
    assert "style=" not in page


def test_luck_is_set_against_the_odds_of_each_pool(cast):
    cast.roll(3)
    cast.roll(10, 1)
    cast.corvin_rolls(5, 2, skill=cast.duelling)
    table, margot, corvin = dice_statistics_of(cast.table)
    assert (fell(table), fell(margot), fell(corvin)) == ([1, 1, 1], [1, 0, 1], [0, 1, 0])
    odds = [2 * a + b for a, b in zip(chances(), chances(bonus_dice=[6]), strict=True)]
    assert [count.expected for count in table.counts] == pytest.approx(odds)


def test_serendipity_is_not_luck(cast):
    card = cast.roll(3)
    client_for(cast.player).post(cast.url("serendipity", card.uid), {"sure": "on"})
    assert state_of(card).result == "Triumph"
    assert fell(dice_statistics_of(cast.table)[0]) == [1, 0, 0]


def test_foes_and_undone_or_sealed_tests_do_not_count(cast):
    cast.undo(cast.roll(3))
    sealed = cast.roll(3)
    Card.objects.filter(pk=sealed.pk).update(sealed=True)
    CardSearchEntry.objects.filter(card=sealed).update(stands=False)
    cast.foe_attacks(cast.foe(), cast.corvin, 2)
    assert dice_statistics_of(cast.table) == []


def test_only_the_newest_tests_count(cast, monkeypatch):
    monkeypatch.setattr(dice_statistics, "MAX_TESTS", 2)
    for face in (3, 7, 8):
        cast.roll(face)
    cast.foe_attacks(cast.foe(), cast.corvin, 2)
    assert fell(dice_statistics_of(cast.table)[0]) == [0, 2, 0]
