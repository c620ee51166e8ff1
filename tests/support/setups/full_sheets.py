"""Fills a Scholar or a sailor with more than one printed page can hold."""

from campaigns.autosave import actions as autosave
from campaigns.story.faces.actions import set_portrait
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.house_rules import HOUSE_RULES
from rules.engine.ink.magic.spells import Family
from rules.engine.ink.rolls.spec import Tag
from rules.packs.ink.loading import starter
from sheets.ink.debts import actions as debts
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.magic import actions as magic
from sheets.ink.making import actions as making
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.sheet import actions as sheet
from sheets.models.salt import SailorPick
from sheets.salt.sailors import ties
from tests.support.cast import picture

NAME = 'Wilhelmina "Ерофеева" Featherstonehaugh-Cholmondeley 雪乃 ليلى'
SENTENCE = "The tide left something on the stair again, and nobody will say who let it in. "
NOTES = "\n\n".join([SENTENCE * 9, "Ξένος στην πόρτα. בלילה שמעתי פעמונים", "W" * 200] * 3)


def _write(seat, uid, **fields):
    for field, text in fields.items():
        autosave.save_text(seat, uid, field, text, seen="")


def overfill_margot(cast):
    dean, uid = cast.dean, cast.margot
    cast.choose("class", "occultist")
    _write(dean, uid, name=NAME, concept=SENTENCE * 2, background_feature=SENTENCE, notes=NOTES)
    set_portrait(dean, uid, picture())
    for each in starter().scholar_class("occultist").pigmentations:
        pigmentations.take_pigmentation(dean, uid, each.key, ruling=True)
    cast.learn(
        uid, *[name for name, each in ABILITIES.items() if each.family != Family.AFFINITY][:12]
    )
    making.spend_xp(dean, uid, PurchaseKind.MASTERY, "blades", ruling=True)
    for number in range(1, 31):
        item = sheet.add_item(dean, uid, f"Relic {number} of the drowned library")
        _write(dean, item.uid, note=SENTENCE * (number % 3))
    for number in range(1, 9):
        sheet.add_skill(dean, uid, f"Comparative Palaeography {number}", 8, (Tag.SEARCH,))
        sheet.add_flaw(dean, uid, f"Unquiet Habit {number}", SENTENCE)
        debts.record_debt(dean, uid, f"Профессор {number}", SENTENCE, owes=number % 2 == 0)
    for each in starter().spells[:4]:
        magic.grant_spell(dean, uid, key=each.key)
    cast.set(uid, max_stress=20, stress=13, rest=4, serendipity=0, blood_marks=3, roaches=1_000_000)


def overfill_maren(ship):
    gm, uid = ship.dean, ship.maren
    _write(gm, uid, name=NAME, notes=NOTES)
    for pick in SailorPick.objects.filter(sailor__uid=uid):
        _write(gm, pick.uid, answer=SENTENCE * 12)
    for number in range(1, 7):
        other = ship.sign_on(gm, f"Матрос {number}", 3)
        for tie in (ties.make_tie(gm, uid, other), ties.make_tie(gm, other, uid)):
            _write(gm, tie.uid, answer=SENTENCE * number)


def change_every_house_rule(cast):
    for key, rule in HOUSE_RULES.items():
        set_switch(cast.dean, key, max(list(rule.answers)[1:], key=lambda k: len(rule.answers[k])))
