import pytest

from campaigns.files import characters
from campaigns.inquiries import actions as inquiries
from campaigns.models.inquiries import Inquiry
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.inquiries import InquiryKind
from rules.engine.ink.rolls.spec import Bracket, MuleItem
from rules.engine.refusal import Refusal
from sheets.ink import limits
from sheets.ink.belongings import actions as belongings
from sheets.ink.debts import actions as debts
from sheets.ink.fights import encounters
from sheets.ink.fights.bestiary import save_to_bestiary
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.models import BestiaryFoe, Debt, Encounter, Flaw, Item, Person, Price, Scholar, Skill
from sheets.models.salt import Sailor, Tie
from sheets.salt.limits import MAX_TIES
from sheets.salt.sailors import actions as sailors
from sheets.salt.sailors import making, ties
from tests.support.cast import character_state

pytestmark = pytest.mark.postgres

ROPE = MuleItem("Rope", Bracket.Cheap, 3)


def fill(cast, model, count, **fields):
    model.objects.bulk_create(model(table=cast.table, **fields) for _ in range(count))


def margot(cast):
    return Scholar.objects.get(uid=cast.margot)


def takes_one_more(add, refusal):
    add("Last")
    with pytest.raises(Refusal, match=refusal):
        add("One too many")


@pytest.mark.parametrize(
    ("model", "room", "add", "refusal"),
    [
        (Skill, 98, sheet.add_skill, "at most 100 Skills"),
        (Flaw, 98, sheet.add_flaw, "at most 100 Flaws"),
        (Item, 199, sheet.add_item, "at most 200 items"),
    ],
)
def test_a_sheet_fills_up(cast, model, room, add, refusal):
    fill(cast, model, room, scholar=margot(cast))
    takes_one_more(lambda name: add(cast.dean, cast.margot, name), refusal)


def test_a_purchase_that_the_sheet_has_no_room_for_costs_nothing(cast):
    fill(cast, Item, 200, scholar=margot(cast))
    with pytest.raises(Refusal, match="at most 200 items"):
        belongings.buy_item(cast.player, cast.margot, ROPE)
    assert character_state(cast.margot).roaches == 100
    sheet.remove_trait(cast.player, Item.objects.first().uid)
    belongings.buy_item(cast.player, cast.margot, ROPE)
    assert character_state(cast.margot).roaches == 97


def test_debts_count_on_both_sides(cast):
    person = Person.objects.create(table=cast.table, name="The Bursar")
    fill(cast, Debt, 199, debtor_scholar=margot(cast), creditor_person=person)
    takes_one_more(
        lambda cause: debts.record_debt(cast.dean, cast.corvin, cast.margot, cause, owes=True),
        "at most 200 Debts",
    )


def test_a_full_price_list_refuses_a_price_but_not_a_purchase(cast):
    fill(cast, Price, 499, name="Thing", bracket=5, amount=1)
    takes_one_more(
        lambda name: belongings.set_price(cast.dean, MuleItem(name, Bracket.Cheap, 1)),
        "at most 500 prices",
    )
    belongings.buy_item(cast.player, cast.margot, ROPE)
    assert (Price.objects.count(), Item.objects.get().name) == (500, "Rope")


def test_the_deans_prep_fills_up_but_a_fight_can_still_begin(cast):
    fill(cast, BestiaryFoe, 499, name="Eel")
    takes_one_more(lambda name: save_to_bestiary(cast.dean, name, Figures()), "at most 500 Foes")
    fill(cast, Encounter, 99, name="Ambush")
    takes_one_more(lambda name: encounters.stage_encounter(cast.dean, name), "most 100 encounters")
    assert character_state(cast.foe()).name == "Ink Hound"


def test_inquiries_are_limited_however_they_come_to_be_open(cast):
    def begin(title):
        return inquiries.open_inquiry(cast.dean, InquiryKind.RESEARCH, title)

    aside = begin("Aside").uid
    inquiries.set_closed(cast.dean, aside, closed=True)
    fill(cast, Inquiry, 39, kind="research")
    takes_one_more(begin, "40 inquiries are open")
    with pytest.raises(Refusal, match="40 inquiries are open"):
        inquiries.set_closed(cast.dean, aside, closed=False)
    Inquiry.objects.update(closed=True)
    fill(cast, Inquiry, 258, kind="research", closed=True)
    takes_one_more(begin, "at most 300 inquiries")


def test_a_scholar_is_not_brought_back_to_a_full_table(cast):
    roster.set_scholar_fate(cast.dean, cast.margot, Scholar.Fate.RETIRED)
    fill(cast, Scholar, 28, name="Extra")
    takes_one_more(lambda name: roster.make_scholar(cast.dean, name), "at most 30 Scholars")
    with pytest.raises(Refusal, match="at most 30 Scholars"):
        roster.recall_scholar(cast.dean, cast.margot)


def test_a_ship_fills_up(ship):
    maren, joss = (Sailor.objects.get(uid=uid) for uid in (ship.maren, ship.joss))
    sailors.set_sailor_fate(ship.dean, ship.joss, Sailor.Fate.ASHORE)
    fill(ship, Sailor, 28, name="Hand")
    takes_one_more(lambda name: making.make_sailor(ship.dean, name), "berths for 30")
    with pytest.raises(Refusal, match="berths for 30"):
        sailors.set_sailor_fate(ship.dean, ship.joss, None)
    fill(ship, Tie, 100, sailor=maren, other=joss)
    with pytest.raises(Refusal, match="at most 100 ties"):
        ties.make_tie(ship.player, ship.maren, Sailor.objects.get(name="Last").uid)


def test_the_fullest_sheet_fits_a_characters_file():
    assert sum(most for most, _ in limits.MAX_ON_A_SHEET.values()) <= characters.MAX_LINES
    assert max(limits.MAX_DEBTS, MAX_TIES) <= characters.MAX_BONDS
