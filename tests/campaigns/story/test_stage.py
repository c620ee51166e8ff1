"""What the scene's picture says: who is elsewhere, what was last said, and which clock moved."""

import pytest

from campaigns.story.clocks import actions as clocks
from campaigns.story.faces.silhouettes import silhouette_parts
from campaigns.story.posts import actions as posts
from campaigns.story.scenes.actions import add_person
from rules.engine.refusal import Refusal
from tests.support.setups.story import begin, page


def stage(cast, seat):
    return page(cast, seat).split('class="stage"')[1].split("</section>")[0]


def test_a_split_party_is_told_who_is_elsewhere_and_their_posts_are_no_caption(cast):
    begin(cast, "The library")
    begin(cast, "The cellar", words="Cold steps.", absent=[cast.margot])
    posts.say(cast.player, "I read on.", cast.margot)
    assert "You are elsewhere" in stage(cast, cast.player)
    theirs = stage(cast, cast.other_player)
    assert "Without Margot" in theirs
    assert "Cold steps." in theirs
    assert "I read on." not in theirs


def test_the_clock_that_moved_last_comes_first(cast):
    first, _ = (clocks.start_clock(cast.dean, name, 4) for name in ("Guards", "Tide"))
    assert stage(cast, cast.player).index("Tide") < stage(cast, cast.player).index("Guards")
    clocks.tick_clock(cast.dean, first.uid)
    assert stage(cast, cast.player).index("Guards") < stage(cast, cast.player).index("Tide")


def test_a_scholar_is_not_brought_in_as_a_stranger(cast):
    with pytest.raises(Refusal, match="one of the party"):
        add_person(cast.dean, begin(cast), "margot")


def test_a_hound_is_drawn_as_one_and_a_doctor_as_no_bird():
    assert silhouette_parts("Ink Hound", "ink") == ("beast-0",)
    assert silhouette_parts("Crow", "ink")[0] in {f"beast-{number}" for number in range(1, 6)}
    assert silhouette_parts("Dr. Crow", "ink")[0].startswith("profile")
