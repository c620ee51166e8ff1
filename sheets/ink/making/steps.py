"""The template context for each step of making a Scholar."""

from typing import Any

from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character import advancement
from rules.engine.ink.character.advancement import PurchaseKind, PurchaseOption, PurchaseTarget
from rules.engine.named import Named
from rules.models import EditConflict, Seat
from rules.packs.ink.loading import pack_of
from rules.text.display import autosaved_text
from sheets.ink.making.advice import Recommendation, good_at, recommend
from sheets.ink.making.holdings import Holdings, MakingStep
from sheets.ink.making.purchase_text import FAMILY_EXAMPLES, PURCHASE_TEXT
from sheets.ink.party import Party
from sheets.ink.sheet.display import debt_lines
from sheets.ink.table import switches_at
from sheets.models import Advance, Flaw, Person, Scholar, Skill

REVIEW = "Finish"


def step_context(
    seat: Seat,
    party: Party,
    scholar: Scholar,
    step: str,
    look: str,
    buy: PurchaseKind | None,
    ruling: bool,
) -> dict[str, Any]:
    """With no `step`, show the first one that is incomplete."""
    scholar.table, pack = seat.table, pack_of(seat.table)
    holdings = Holdings(scholar, pack)
    done = holdings.steps_done()
    missing = [name for name in MakingStep if not done[name]]
    step = step or (missing[0] if missing else REVIEW)
    if not (scholar.draft or seat.is_dean):
        step = MakingStep.XP
    scholar_class = holdings.scholar_class
    ruling = ruling and seat.is_dean
    switches = switches_at(seat.table)
    options = advancement.options(holdings.build(), switches, ruling=ruling)
    opened = next((each for each in options if each.buy is buy and not each.why_not), None)
    advised = recommend(holdings, switches) if scholar.draft and not ruling else Recommendation()
    looked_at = pack.scholar_class(look) or scholar_class
    conflicts = list(EditConflict.objects.filter(table=seat.table, row=scholar.uid, removed=False))
    order = (*MakingStep, REVIEW, "")
    return {
        "step": step,
        "next_step": order[order.index(step) + 1],
        "done": done,
        "missing": missing,
        "scholar": scholar.stats,
        "draft": scholar.draft,
        "pack": pack,
        "words": {
            field: autosaved_text(scholar, field, conflicts)
            for field in ("name", "concept", "background", "background_feature")
        },
        "class": scholar_class,
        "classes": [(each, good_at(each)) for each in pack.open_classes],
        "looked_at": looked_at,
        "advised": advised,
        "advised_purchases": [(each, PURCHASE_TEXT[each.buy]) for each in advised.purchases],
        "advised_keys": [each.target.key for each in advised.purchases if each.buy is buy],
        "class_skills": [skill.key for skill in holdings.starting_skills(Skill.Origin.CLASS)],
        # Listed so that a Skill that has left the pack can still be unticked.
        "former_skills": [
            Named(skill.key, skill.name)
            for skill in holdings.starting_skills(Skill.Origin.CLASS)
            if scholar_class and all(each.key != skill.key for each in scholar_class.skills)
        ],
        "custom_skills": [skill.name for skill in holdings.starting_skills(Skill.Origin.CUSTOM)],
        "kit": [
            (choice, offered, item.name if (item := holdings.kit_item(choice)) else "")
            for choice, offered in holdings.kit_choices.items()
        ],
        "options": [(each, PURCHASE_TEXT[each.buy]) for each in options],
        "opened": opened,
        "opened_text": PURCHASE_TEXT[opened.buy] if opened else None,
        "families": _by_family(opened),
        "family": look if look in FAMILY_EXAMPLES else "",
        "family_examples": FAMILY_EXAMPLES if buy is PurchaseKind.SYNTHESIS else {},
        "ruling": ruling,
        "advances": [Named(each.uid, each.name) for each in holdings.all(Advance)],
        "flaws": {flaw.key: flaw.name for flaw in holdings.all(Flaw) if flaw.key},
        "own_flaws": [
            Named(flaw.uid, flaw.name)
            for flaw in holdings.all(Flaw)
            if all(each.key != flaw.key for each in pack.flaws)
        ],
        "debts": debt_lines(seat, scholar, holdings.debts, []),
        "others": debt_candidates(scholar, party),
    }


def _by_family(option: PurchaseOption | None) -> dict[str, list[PurchaseTarget]]:
    """The abilities on offer under their family's name. Other purchases have none."""
    families: dict[str, list[PurchaseTarget]] = {}
    if option and option.buy.is_ability:
        for each in option.targets:
            families.setdefault(ABILITIES[each.key].family.label, []).append(each)
    return families


def debt_candidates(scholar: Scholar, party: Party) -> list[Named]:
    """The other Scholars and people, any of whom can be the other side of a Debt."""
    people = Person.objects.filter(table=scholar.table_id, removed=False, is_beast=False)
    scholars = [each.named for each in party if each != scholar]
    return scholars + [Named(each.uid, each.name) for each in people]
