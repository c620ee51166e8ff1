"""Rewording a label changes what is shown, and nothing that is posted, stored or decided."""

from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.combat.strikes import TargetFate
from rules.engine.ink.magic.spells import Family
from rules.engine.ink.rolls.spec import Load, SpecialRoll
from sheets.ink.fights import foes
from sheets.models import Foe, Scholar
from tests.support.cast import client_for, state_of


def test_every_label_can_be_reworded(cast, monkeypatch):
    for member in (*SpecialRoll, *PurchaseKind, *Load, *Family, *TargetFate):
        monkeypatch.setattr(member, "label", f"~{member.name}~")
    client = client_for(cast.dean)

    def page(route, **query):
        return client.get(cast.url(route, cast.margot), query).text

    cast.learn(cast.margot, "Charm")
    cast.set(cast.margot, spell_slots=1)
    client.post(cast.url("load", cast.margot), {"load": "Heavy"})
    assert Scholar.objects.get(uid=cast.margot).load == "Heavy"
    for words in ('value="Heavy"', "~HEAVY~", "a bonus d4", 'value="Glam"', "~GLAM~: on 8 or more"):
        assert words in page("play")
    assert "<b>Encumbered</b>" in page("print_sheet")

    tray = page("roll", trial="Mule", item="Rope")
    for words in ("~MULE~ test", 'name="trial" value="Mule"', "~HEAVY~ Load"):
        assert words in tray
    state = state_of(cast.roll(2, special_roll=SpecialRoll.RECOVERY))
    assert "~RECOVERY~" in state.headline
    assert state.dump()["roll"]["claim"]["trial"] == "Recovery"

    step = page("make", step="XP", buy="Custom Skill", ruling="on")
    for words in ("~CUSTOM_SKILL~", 'name="buy" value="Custom Skill"', "Invent one"):
        assert words in step

    hound = cast.foe()
    foes.take_out(cast.dean, hound, "Dead")
    assert [each.name for each in Foe.objects.get(uid=hound).stats.statuses] == ["~DEAD~"]
