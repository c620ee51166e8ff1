"""A tap acts on what its person saw."""

import pytest

from rules.log.recording import recording
from rules.log.stale_taps import SeenRevision, StaleTap, as_seen
from sheets.ink.deal import actions as deal
from sheets.ink.making import actions as making
from sheets.models import Scholar, Skill
from tests.support.cast import character_state, client_for


class Page:
    """Margot's page, which hears nothing after it is drawn."""

    def __init__(self, cast):
        self.cast, self.browser, self.keys = cast, client_for(cast.player), []
        self.revision, self.shown = cast.revision, character_state(cast.margot)

    def headers(self):
        return {"Seen-Revision": str(self.revision), "Own-Taps": " ".join(self.keys)}

    def tap(self, track, value):
        key = f"{id(self)}-{len(self.keys)}"
        data = {"track": track, "value": value, "seen": self.shown.value(track)}
        headers = self.headers() | {"Idempotency-Key": key}
        self.keys.append(key)
        return self.browser.post(self.cast.url("number", self.cast.margot), data, headers=headers)


class ReleasedPage(Page):
    """It names only the value that it showed."""

    def headers(self):
        return {}


@pytest.mark.parametrize("kind", [Page, ReleasedPage])
def test_a_stale_tap_is_refused_even_behind_ones_own_push(cast, kind):
    cast.set(cast.margot, stress=3)
    page = kind(cast)
    deal.deal_stress(cast.dean, cast.margot, 3, "")
    cast.roll(2, 1, push=True)
    reply = page.tap("stress", 4)
    assert (reply.status_code, character_state(cast.margot).stress) == (422, 7)
    assert "Stress had just been moved to 7" in reply.text
    assert page.tap("rest", 9).status_code == 200


@pytest.mark.parametrize("kind", [Page, ReleasedPage])
def test_a_pages_queued_taps_on_one_track_all_count(cast, kind):
    page = kind(cast)
    assert [page.tap("stress", value).status_code for value in (2, 5, 0, 1)] == [200] * 4
    assert character_state(cast.margot).stress == 1


@pytest.mark.parametrize("kind", [Page, ReleasedPage])
def test_a_track_that_has_come_back_to_what_was_seen_takes_the_tap(cast, kind):
    page = kind(cast)
    cast.undo(deal.deal_stress(cast.dean, cast.margot, 3, ""))
    assert (page.tap("stress", 1).status_code, character_state(cast.margot).stress) == (200, 1)


def test_what_the_same_seat_did_unseen_also_makes_a_tap_stale(cast):
    phone, laptop = Page(cast), Page(cast)
    laptop.tap("stress", 5)
    assert (phone.tap("stress", 1).status_code, character_state(cast.margot).stress) == (422, 5)


@pytest.mark.parametrize("revision", ["", "-1", "soon", "9" * 30, "9" * 15, "²"])
def test_a_revision_that_means_nothing_is_ignored(cast, revision):
    page = Page(cast)
    page.revision = revision
    assert page.tap("stress", 1).status_code == 200


def overwrite(seat, uid, **values):
    with recording(seat) as action:
        action.set_from_form(action.find(Skill, uid, "Skill"), **values)
        action.note("pen-line", "A change", undo="dean")


def test_a_stale_form_changes_only_what_its_person_changed(cast):
    cast.player.seen = SeenRevision(cast.revision)
    overwrite(cast.dean, cast.rhetoric, die=8)
    overwrite(cast.player, cast.rhetoric, die=4, tags=["Search"])
    skill = Skill.objects.get(uid=cast.rhetoric)
    assert (skill.die, skill.tags) == (8, ["Search"])
    with pytest.raises(StaleTap, match="Someone else had just changed"):
        overwrite(cast.player, cast.rhetoric, die=6)


def test_a_row_can_be_read_as_it_was_seen(cast):
    cast.set(cast.margot, stress=2)
    cast.player.seen = SeenRevision(cast.revision)
    cast.set(cast.margot, stress=4, rest=3)
    cast.set(cast.margot, stress=6)
    now = Scholar.objects.get(uid=cast.margot)
    then = as_seen(cast.player, now)
    assert (then.stress, then.rest, now.stress) == (2, 10, 6)


def test_a_stale_toggle_does_not_take_back_the_same_choice_made_by_another(cast):
    stale = SeenRevision(cast.revision)
    making.choose(cast.dean, cast.corvin, "flaw", "laudanum")
    cast.other_player.seen = stale
    with pytest.raises(StaleTap):
        making.choose(cast.other_player, cast.corvin, "flaw", "laudanum")
    cast.other_player.seen = SeenRevision(cast.revision)
    making.choose(cast.other_player, cast.corvin, "flaw", "laudanum")
    assert Scholar.objects.get(uid=cast.corvin).flaws == []
