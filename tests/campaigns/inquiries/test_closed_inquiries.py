import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.inquiries import actions as inquiries
from campaigns.models import Page
from campaigns.models.inquiries import SearchAttempt
from rules.engine.ink.inquiries import Currency, InquiryKind
from rules.engine.refusal import Refusal
from rules.models import Card, Change, Offer
from rules.packs.ink.loading import starter
from sheets.ink.fights import encounters
from sheets.ink.fights.bestiary import staged_encounters
from sheets.ink.party import Party
from tests.campaigns.inquiries.test_inquiries import Case
from tests.support.cast import character_state, client_for

MYSTERY = starter().mysteries[0]


@pytest.fixture
def case(cast):
    return Case(
        cast, inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who drowned the Provost?")
    )


def waiting(cast):
    offers = Offer.objects.filter(table=cast.table, removed=False)
    return sorted(offers.values_list("kind", "subject", "about"))


def newest(cast):
    return Card.objects.filter(table=cast.table).latest("position")


def prep(cast):
    pages = Page.objects.filter(table=cast.table, kind="person", removed=False)
    return pages.count(), len(staged_encounters(cast.table))


@pytest.mark.parametrize("by_conclusion", [False, True])
def test_c3_a_hint_stands_when_the_inquiry_is_taken_up_again(cast, case, by_conclusion):
    hinted = case.hint(2, 2, Currency.STRESS, 50)
    if by_conclusion:
        case.tell(5, "The Bursar")
    else:
        inquiries.set_closed(cast.dean, case.uid, closed=True)
    assert "Margot searching" not in client_for(cast.player).get(cast.url("play", cast.margot)).text
    inquiries.set_closed(cast.dean, case.uid, closed=False)

    assert case.search(2, 5) == hinted
    assert str(SearchAttempt.objects.get().left) == str(hinted.left)
    assert (SearchAttempt.objects.get().secret, character_state(cast.margot).stress) == (50, 2)


def test_what_was_owed_waits_while_it_is_aside_and_is_owed_again(cast, case):
    case.find(3)
    rolled = case.search(2, 5, 50)
    owed = waiting(cast)
    assert [kind for kind, *_ in owed] == ["answer", "guess"]

    inquiries.set_closed(cast.dean, case.uid, closed=True)
    assert waiting(cast) == []
    with pytest.raises(Refusal, match="cannot be searched for now"):
        case.guess(rolled, 50)
    assert "Lock in" not in client_for(cast.player).get(cast.url("guess", rolled.uid)).text

    inquiries.set_closed(cast.dean, case.uid, closed=False)
    assert waiting(cast) == owed
    case.guess(rolled, 50)
    assert case[2].fill == "found"


def test_taking_up_cannot_be_undone_from_under_a_search(cast, case):
    for closed in (True, False):
        inquiries.set_closed(cast.dean, case.uid, closed=closed)
    taken_up = newest(cast)
    case.search(2, 5, 50)
    with pytest.raises(Refusal, match="A later entry depends on it"):
        cast.undo(taken_up)


def test_a_discarded_mystery_takes_its_people_and_its_fight_with_it(cast):
    uid = inquiries.prepare_mystery(cast.dean, MYSTERY.key).uid
    inquiries.set_closed(cast.dean, uid, closed=True)
    assert prep(cast) == (0, 0)
    cast.undo(newest(cast))
    assert prep(cast) == (5, 1)
    with pytest.raises(Refusal, match="already"):
        inquiries.prepare_mystery(cast.dean, MYSTERY.key)
    inquiries.set_closed(cast.dean, uid, closed=True)
    inquiries.prepare_mystery(cast.dean, MYSTERY.key)
    assert prep(cast) == (5, 1)


def test_a_mystery_that_is_undone_and_taken_again_has_its_people_once(cast):
    inquiries.prepare_mystery(cast.dean, MYSTERY.key)
    cast.undo(newest(cast))
    uid = inquiries.prepare_mystery(cast.dean, MYSTERY.key).uid
    inquiries.publish_inquiry(cast.dean, uid)
    assert prep(cast) == (5, 1)
    assert not Page.objects.filter(hidden=True).exists()


def test_what_the_table_has_met_outlasts_a_discarded_mystery(cast):
    uid = inquiries.prepare_mystery(cast.dean, MYSTERY.key).uid
    known = reveals.reveal_page(cast.dean, Page.objects.get(title=MYSTERY.people[0].name).uid)
    encounters.reveal_encounter(cast.dean, staged_encounters(cast.table)[0].uid)
    inquiries.set_closed(cast.dean, uid, closed=True)
    assert len(Party(cast.table).foes) == len(MYSTERY.fight.foes)
    inquiries.prepare_mystery(cast.dean, MYSTERY.key)
    assert list(Page.objects.filter(title=known.title, removed=False)) == [known]


@pytest.mark.parametrize("kind", [Page.Kind.PERSON, Page.Kind.NOTE])
def test_a_page_of_the_deans_own_is_not_revealed_with_its_namesake(cast, kind):
    own = chronicle.get_or_create_page(cast.dean, kind, MYSTERY.people[0].name)
    inquiries.publish_inquiry(cast.dean, inquiries.prepare_mystery(cast.dean, MYSTERY.key).uid)
    assert list(Page.objects.filter(hidden=True, removed=False)) == [own]


def test_a_mystery_from_before_its_pages_were_recorded_still_brings_its_people(cast):
    uid = inquiries.prepare_mystery(cast.dean, MYSTERY.key).uid
    Change.objects.filter(model="campaigns.page").delete()
    inquiries.publish_inquiry(cast.dean, uid)
    assert Page.objects.filter(kind="person", hidden=False).count() == 5


def test_opening_a_mystery_cannot_be_undone_once_it_has_revealed_its_people(cast):
    inquiries.publish_inquiry(cast.dean, inquiries.prepare_mystery(cast.dean, MYSTERY.key).uid)
    with pytest.raises(Refusal, match="cannot be undone"):
        cast.undo(newest(cast))
