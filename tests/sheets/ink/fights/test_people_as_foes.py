"""One person is one record, and a Foe's figures stay covered on a screen that others can see."""

import re

import pytest

from campaigns.access import actions as access
from campaigns.autosave.actions import save_text
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.models import Page
from campaigns.models.chronicle import TEXT_LENGTH
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.refusal import Refusal
from rules.text.diff import TextEdit
from sheets.ink.debts.actions import record_debt
from sheets.ink.fights import bestiary, encounters, foes
from sheets.ink.making.steps import debt_candidates
from sheets.ink.party import Party
from sheets.models import Foe, Person
from tests.support.cast import client_for, in_private, picture
from tests.support.routes import SECRET
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.chronicle_pages import PERSON, jot, write
from tests.support.setups.story import all_that_reaches, fetch, newest_card, page, tap, undo_last

BEAST = Page.Kind.BEAST
STRONG = Figures(competence=17, armor=13)
FIGURES = re.compile("Competence 17|Armor 13|Deals 17")


@pytest.fixture(autouse=True)
def _characters(cast):
    cast.hero, cast.friend = cast.margot, cast.corvin


def prepared(cast, name="Hale", text=f"{SECRET} about"):
    hidden = jot(cast.dean, PERSON, name, text)
    write(cast.dean, hidden.sealed, f"{SECRET} sealed")
    chronicle.set_picture(cast.dean, hidden.uid, picture((30, 20)))
    tap(cast, cast.dean, "person_figures", hidden.uid, person=hidden.uid, competence=17, armor=13)
    hidden.refresh_from_db()
    return hidden


def pages_on(name):
    return Page.objects.filter(title=name, removed=False)


@pytest.mark.parametrize("how", ["picked", "typed", "staged"])
def test_fighting_a_prepared_person_reveals_only_their_name_and_face(cast, how):
    hale = prepared(cast)
    staged = encounters.stage_encounter(cast.dean, "An ambush").uid if how == "staged" else ""
    fields = {"name": "Hale"} if how == "typed" else {"person": hale.uid}
    tap(cast, cast.dean, "add_foes", staged_in=staged, **fields)
    if staged:
        assert "Hale" not in all_that_reaches(cast, cast.player, "hal")
        encounters.reveal_encounter(cast.dean, staged)
    foe, (own,) = Foe.objects.get(), pages_on("Hale")
    assert (foe.figures, foe.person, own.uid) == (STRONG, own.person, hale.uid)
    assert own.sealed.text == f"{SECRET} about\n\n{SECRET} sealed"
    for seat in (cast.player, cast.screen, cast.dean):
        reached = all_that_reaches(cast, seat, SECRET[:5])
        if not seat.is_screen:
            for route in ("page", "versions"):
                reached += client_for(seat).get(cast.url(route, hale.uid), {"edit": "on"}).text
        assert f"{hale.uid}/picture" in reached
        assert not re.search(f"{SECRET}|{FIGURES.pattern}", reached), seat.role


def test_a_disguise_has_the_figures_and_no_link_to_the_person(cast):
    hale = prepared(cast, f"Dr {SECRET}")
    tap(cast, cast.dean, "add_foes", person=hale.uid, disguise="A masked figure")
    foe = Foe.objects.get()
    assert (foe.figures, foe.person.name) == (STRONG, "A masked figure")
    cast.attack(foe.uid, 8)
    mask = cast.url("page", pages_on("A masked figure").get().uid)
    for seat in (cast.player, cast.screen, cast.dean):
        reached = all_that_reaches(cast, seat, "masked")
        reached += "" if seat.is_screen else client_for(seat).get(mask).text
        assert not re.search(f"{SECRET}|{hale.picture}", reached)
        assert seat.is_dean or hale.uid not in reached
    assert fetch(cast, cast.player, f"pages/{hale.uid}/picture/").status_code == 404


def test_a_disguise_is_filed_as_a_person_whatever_is_under_it(cast):
    hale = prepared(cast)
    bestiary.set_person_figures(cast.dean, hale.uid, Figures(folk=False))
    tap(cast, cast.dean, "add_foes", person=hale.uid, disguise="A pale man", count=2)
    assert [each.name for each in Foe.objects.all()] == ["A pale man 1", "A pale man 2"]
    assert [each.name for each in Person.objects.all()] == ["A pale man"]
    assert pages_on("A pale man").get().kind == PERSON


@pytest.mark.parametrize("typed", [f"{SECRET} about, and more", f"{SECRET} concerning", SECRET])
def test_a_save_that_arrives_just_after_they_are_met_stays_under_the_seal(cast, typed):
    hale = prepared(cast)
    cast.foe("Hale")
    saved = save_text(cast.dean, hale.uid, "text", typed, seen=f"{SECRET} about")
    assert saved.edits == [TextEdit(0, len(typed), "")]
    assert Page.objects.get(pk=hale.pk).sealed.text == f"{typed}\n\n{SECRET} sealed"
    browser = client_for(cast.player)
    shown = [browser.get(cast.url(r, hale.uid), {"edit": "on"}).text for r in ("page", "versions")]
    assert not re.search(f"{SECRET}|and more|concerning", "".join(shown))


def test_a_page_too_long_for_its_seal_stays_hidden(cast):
    hale = prepared(cast, text="a" * TEXT_LENGTH)
    with pytest.raises(Refusal, match="Shorten it"):
        cast.foe("Hale")
    assert Page.objects.get(pk=hale.pk).hidden


def test_a_player_who_types_a_prepared_persons_name_learns_nothing(cast):
    hale = prepared(cast)
    record_debt(cast.player, cast.margot, "Hale", "A loan", owes=True)
    assert Page.objects.get(pk=hale.pk).hidden
    assert hale.uid not in all_that_reaches(cast, cast.player, "hale")


def test_figures_follow_a_renaming_a_merge_and_a_file(cast):
    hale = prepared(cast)
    chronicle.rename_page(cast.dean, hale.uid, "Dr Hale")
    theirs = jot(cast.player, PERSON, "Dr Hale")
    assert reveals.reveal_page(cast.dean, hale.uid).uid == theirs.uid
    assert bestiary.usual_figures(assert_survives_export(cast.dean), "dr hale") == STRONG
    bestiary.set_person_figures(cast.dean, theirs.uid, Figures(armor=1))
    assert bestiary.usual_figures(cast.dean, "Dr Hale").armor == 1
    undo_last(cast)
    assert bestiary.usual_figures(cast.dean, "Dr Hale") == STRONG
    assert bestiary.usual_figures(cast.dean, "Hale") == Figures()
    assert "Hale" not in [each.name for each in bestiary.bestiary_entries(cast.table)]


def test_add_a_foe_offers_people_and_counts_the_hidden_ones(cast):
    prepared(cast, SECRET), jot(cast.player, PERSON, "The Porter")
    covered = client_for(cast.dean).get(cast.url("add_foes")).text
    assert ("The Porter" in covered, "Peek at 1 hidden" in covered) == (True, True)
    assert SECRET not in covered
    assert SECRET in client_for(cast.dean).get(cast.url("add_foes"), {"peek": "on"}).text
    assert SECRET in client_for(in_private(cast.dean)).get(cast.url("add_foes")).text


def test_a_beast_is_filed_apart_and_is_offered_for_no_debt(cast):
    encounters.add_foes(cast.dean, "Rat", 2, Figures(folk=False)), cast.foe("Hale")
    assert (pages_on("Rat").get().kind, pages_on("Hale").get().kind) == (BEAST, PERSON)
    party = Party(cast.table)
    offered = debt_candidates(party.scholar(cast.margot), party)
    assert [each.name for each in offered] == ["Corvin", "Hale"]


@pytest.mark.parametrize("kind", [BEAST, PERSON])
@pytest.mark.parametrize("when", ["before", "after", "prepared"])
def test_a_beast_has_one_page_however_it_is_written_down(cast, kind, when):
    if when != "after":
        jot(cast.dean if when == "prepared" else cast.player, kind, "Rat")
    cast.foe("Rat", folk=False)
    if when == "after":
        jot(cast.player, kind, "Rat")
    assert [each.person for each in pages_on("Rat")] == list(Person.objects.all())


def test_a_shared_screen_covers_a_foes_figures_until_peek_or_they_are_shown(cast):
    foe = cast.foe(competence=17, armor=13)
    cast.attack(foe, 8), cast.hit(foe, cast.margot, 1)
    foes.change_foe(cast.dean, foe, "Ink Hound", Figures(competence=17, armor=13, max_stress=9))
    changed, dean = newest_card(cast), client_for(cast.dean)
    trays = [cast.url("foe_attacks", foe), cast.url("deal", foe), cast.url("add_foes")]
    trays += [cast.url("roll", cast.margot) + "?attack=on", cast.url("condition", foe)]
    shown = all_that_reaches(cast, cast.dean, "hound") + "".join(dean.get(t).text for t in trays)
    assert not FIGURES.search(shown)
    assert cast.url("peek", changed.uid) in dean.get(cast.url("card", changed.uid)).text
    for path in (cast.url("peek", changed.uid), cast.url("foe", foe)):
        peeked = dean.get(path).text
        assert FIGURES.search(peeked)
        assert "data-covers-itself" in peeked
    assert not FIGURES.search(client_for(cast.player).get(cast.url("peek", changed.uid)).text)
    assert FIGURES.search(page(cast, in_private(cast.dean)))
    foes.show_figures(cast.dean, foe, shown=True)
    assert "Competence 17" in page(cast, cast.dean)


def test_advice_for_the_dean_is_not_covered_like_a_foes_figures(cast):
    for co_dean in (True, False):
        access.set_role(cast.dean, cast.player.uid, co_dean=co_dean)
    tray = client_for(cast.dean).get(cast.url("card", newest_card(cast).uid)).text
    assert ("Tap TV for the new one" in tray, "Peek" in tray) == (True, False)
