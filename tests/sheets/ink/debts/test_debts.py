import pytest

from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Offer
from sheets.ink.amending import actions as amending
from sheets.ink.debts import actions as debts
from sheets.ink.requests import actions as requests
from sheets.ink.roster import actions as roster
from sheets.models import Debt, Person, Scholar
from tests.support.cast import client_for, state_of

pytestmark = pytest.mark.postgres


@pytest.fixture
def debt(cast):
    return debts.record_debt(cast.other_player, cast.corvin, cast.margot, "A thesis", owes=False)


def test_d1_one_record_is_seen_from_both_sheets(cast, debt):
    assert "You owe <b>Corvin" in client_for(cast.player).get(cast.url("play", cast.margot)).text
    assert (
        "Margot</b> owes you"
        in client_for(cast.other_player).get(cast.url("play", cast.corvin)).text
    )


def test_d1_a_person_is_made_from_a_name_once(cast):
    for name in ("The Bursar", "the bursar"):
        debts.record_debt(cast.player, cast.margot, name, "", owes=True)
    assert [person.name for person in Person.objects.all()] == ["The Bursar"]
    with pytest.raises(Refusal, match="owes themselves"):
        debts.record_debt(cast.player, cast.margot, "margot", "", owes=True)


def test_d1_only_the_creditor_or_the_dean_calls_it_in_or_clears_it(cast, debt):
    for act in (debts.call_in_debt, debts.clear_debt):
        with pytest.raises(Refusal, match="creditor or the Dean"):
            act(cast.player, debt.uid)
    debts.call_in_debt(cast.other_player, debt.uid, "Bring the ledger")
    debts.clear_debt(cast.other_player, debt.uid)
    assert (Debt.objects.get().removed, Offer.objects.filter(removed=False).count()) == (True, 0)


@pytest.mark.parametrize(
    ("faces", "meaning", "call"),
    [((10, 1), "put off", ""), ((8,), "lesser favour", ""), ((3,), "honoured now", "due")],
)
def test_d2_the_debtor_resists_once_a_call_and_still_owes(cast, debt, faces, meaning, call):
    called = debts.call_in_debt(cast.other_player, debt.uid)
    assert meaning in state_of(cast.roll(*faces, ask=called.uid)).outcomes[0]
    assert (Debt.objects.get().call, Debt.objects.get().removed) == (call, False)
    with pytest.raises(AlreadyDone):
        cast.roll(9, ask=called.uid)


def test_d2_serendipity_puts_off_a_debt_that_was_due(cast, debt):
    card = cast.roll(3, ask=debts.call_in_debt(cast.dean, debt.uid).uid)
    amending.spend_serendipity(cast.player, card.uid)
    assert Debt.objects.get().call == ""


def test_d2_the_debtor_may_simply_honour_it(cast, debt):
    requests.decline(cast.player, debts.call_in_debt(cast.dean, debt.uid).uid, cast.margot)
    assert Debt.objects.get().call == "due"


def test_d1_a_call_lapses_with_its_debtor_and_the_dead_collect_nothing(cast, debt):
    debts.call_in_debt(cast.other_player, debt.uid)
    for uid in (cast.margot, cast.corvin):
        roster.set_scholar_fate(cast.dean, uid, Scholar.Fate.DEAD)
    assert Debt.objects.get().call == ""
    with pytest.raises(Refusal, match="creditor or the Dean"):
        debts.clear_debt(cast.other_player, debt.uid)
