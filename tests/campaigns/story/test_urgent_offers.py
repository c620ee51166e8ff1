"""The newest urgent Offer is never hidden behind an old one."""

from campaigns.story.posts import actions as posts
from rules.log.history import open_offers
from sheets.ink.log import pending_questions
from sheets.ink.party import Party
from sheets.ink.requests.actions import ask_for_test
from sheets.salt import card_buttons
from sheets.salt.crew import Crew
from sheets.salt.rolling.calls import call_for_roll
from tests.support.setups.story import table_of


def test_a_scholars_newest_question_is_first_but_no_whisper_hides_a_hit(cast):
    def asked():
        party, waiting = Party(table_of(cast)), open_offers(cast.table.pk)
        questions = pending_questions.questions_for(cast.player, party, waiting)
        return [each.card.uid for each in questions]

    old, new = (ask_for_test(cast.dean, [cast.margot]).uid for _ in range(2))
    assert asked() == [new, old]
    hit = cast.foe_attacks(cast.foe(), cast.margot, 7).uid
    whisper = posts.whisper(cast.dean, "Psst", cast.player.uid).uid
    assert asked() == [hit, new, old, whisper]


def test_a_sailors_newest_question_is_first(ship):
    old = call_for_roll(ship.dean, [ship.maren])
    whisper = posts.whisper(ship.dean, "Psst", ship.player.uid)
    new = call_for_roll(ship.dean, [ship.maren])
    crew, waiting = Crew(table_of(ship)), open_offers(ship.table.pk)
    questions = card_buttons.questions_for(ship.player, crew, waiting)
    assert [each.card.uid for each in questions] == [new.uid, whisper.uid, old.uid]
