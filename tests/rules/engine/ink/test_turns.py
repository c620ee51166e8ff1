from rules.engine.ink.combat.turn_order import Combatant, order_of


def strip(*fighters):
    order = order_of(fighters, (), surprised=False)
    return [[each.name for each in part] for part in (order.acted, order.up, order.later)]


def fighter(name, acted_at=0, *, foe=False):
    return Combatant(name, name, foe, round=int(bool(acted_at)), acted_at=acted_at)


def test_f1_those_who_have_acted_stand_in_the_order_that_they_did():
    scholars = fighter("Margot", 3), fighter("Corvin", 1), fighter("Tobias")
    foes = fighter("Hound", 2, foe=True), fighter("Proctor", foe=True)
    assert strip(*scholars, *foes) == [["Corvin", "Hound", "Margot"], ["Proctor"], ["Tobias"]]


def test_f1_one_who_goes_round_again_is_up_and_not_also_done():
    scholars = fighter("Margot", 1), fighter("Corvin", 3), fighter("Tobias")
    hound = fighter("Hound", 2, foe=True)
    assert strip(*scholars, hound) == [["Margot", "Corvin"], ["Hound"], ["Tobias"]]
