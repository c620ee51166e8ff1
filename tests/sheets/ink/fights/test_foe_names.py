import pytest

from campaigns.models import Page
from campaigns.sessions import actions as sessions
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.refusal import Refusal
from rules.models import Card
from sheets.ink.fights import encounters, foes
from sheets.ink.fights.bestiary import find_in_bestiary
from sheets.ink.party import Party
from sheets.models import Foe, Person
from tests.sheets.ink.fights.test_encounters import everything_sent_to_players
from tests.support.cast import client_for

pytestmark = pytest.mark.postgres


def staged_and_renamed(cast, *names, count=1):
    staged = encounters.stage_encounter(cast.dean, "Ambush").uid
    made = encounters.add_foes(cast.dean, "Provost Quillon", count, staged_in=staged)
    for foe, name in zip(made, names, strict=False):
        foes.change_foe(cast.dean, foe.uid, name, foe.figures)
    return staged


def people(cast):
    return sorted(Person.objects.filter(table=cast.table).values_list("name", flat=True))


@pytest.mark.parametrize("fighting", [False, True])
def test_only_the_last_name_of_a_staged_foe_is_ever_public(cast, fighting):
    sessions.start_session(cast.dean)
    if fighting:
        cast.foe("Masked Duellist")
    encounters.reveal_encounter(cast.dean, staged_and_renamed(cast, "Masked Duellist"))
    names = [foe.name for foe in Party(cast.table).foes]
    assert names == ["Masked Duellist", "Masked Duellist 2"][: 1 + fighting]
    client_for(cast.dean).post(cast.url("end_session"), {"xp": 0})

    assert people(cast) == ["Masked Duellist"]
    assert "Masked Duellist" in Page.objects.get(table=cast.table, kind="recap").text
    export = b"".join(client_for(cast.player).get(cast.url("export"))).decode()
    assert "Masked Duellist" in export
    pages = str(list(Page.objects.values_list("title", "text")))
    assert "Quillon" not in everything_sent_to_players(cast) + export + pages


@pytest.mark.parametrize(
    ("names", "count", "met"),
    [
        (["Duellist 1", "Duellist 2"], 2, ["Duellist"]),
        (["Captain"], 3, ["Captain", "Provost Quillon"]),
        (["Specimen 9"], 1, ["Specimen 9"]),
    ],
)
def test_foes_that_are_numbered_alike_are_one_person(cast, names, count, met):
    encounters.reveal_encounter(cast.dean, staged_and_renamed(cast, *names, count=count))
    assert people(cast) == met


def test_the_sealed_rename_cannot_be_undone_once_the_foe_is_met(cast):
    staged = staged_and_renamed(cast, "Masked Duellist")
    rename = Card.objects.filter(table=cast.table).latest("position")
    encounters.reveal_encounter(cast.dean, staged)
    with pytest.raises(Refusal, match="A later entry depends on it"):
        cast.undo(rename)


@pytest.mark.parametrize("changed_first", [False, True])
def test_a_renamed_foe_is_kept_as_a_new_page_of_the_bestiary(cast, changed_first):
    porter = find_in_bestiary(cast.table, "college porter")
    foe = encounters.add_foes(cast.dean, "College Porter", 2)[1]
    dean, form = client_for(cast.dean), {"name": "Head Porter", "competence": 5}
    if changed_first:
        dean.post(cast.url("foe", foe.uid), form)
    reply = dean.post(cast.url("foe", foe.uid), form | {"keep": "on"})
    assert ("To change College Porter 2 too" in reply.text) is not changed_first
    assert find_in_bestiary(cast.table, "college porter") == porter
    assert find_in_bestiary(cast.table, "head porter").figures.competence == 5


def test_a_numbered_foe_is_kept_without_its_number(cast):
    foe = encounters.add_foes(cast.dean, "Eel", 2)[1]
    client_for(cast.dean).post(cast.url("foe", foe.uid), {"name": "Eel 2", "keep": "on"})
    assert find_in_bestiary(cast.table, "eel").figures == Figures()


def test_a_pick_from_the_bestiary_has_its_own_figures(cast):
    form = {"like": "Walking Blot", "competence": 9, "attack_die": 12, "defends": "on"}
    client_for(cast.dean).post(cast.url("add_foes"), form)
    assert Foe.objects.get().figures == find_in_bestiary(cast.table, "walking blot").figures
