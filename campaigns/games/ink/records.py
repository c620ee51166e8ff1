"""Export records for Blood & Ink. A `Portable…` class has the fields of a character's own file."""

from typing import Annotated, Any

from pydantic import AfterValidator

from campaigns.files.records.chronicle import BoundaryRecord, PersonRecord
from campaigns.files.records.fields import (
    MAX_INTEGER,
    Count,
    Description,
    Name,
    Record,
    Reference,
    RowRecord,
    SmallCount,
    StrictModel,
    Uid,
    between,
    one_of,
    stored_as,
    up_to,
)
from campaigns.files.records.table import EditConflictRecord
from campaigns.models import inquiries
from campaigns.models.inquiries import CLUE_LENGTH, TITLE_LENGTH
from rules.engine.dice import TIERS
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.character.status_effects import StatusEffect
from rules.engine.ink.character.tracks import TRACKS, StressTally
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.inquiries import HINTS, Currency, InquiryKind, SlotStatus
from rules.engine.ink.rolls.spec import BankedBonus, Bracket, Load, Power, Tag
from rules.packs.ink.schema import STAINED_BODY_PARTS, FoeFigures
from rules.terms import INK
from sheets import models as sheets
from sheets.models.ink.scholars import ELEMENT_LENGTH


def track(name: str) -> Any:
    return between(TRACKS[name].least, TRACKS[name].most)


def _check_figures(value: Any) -> Any:
    FoeFigures.model_validate(value)
    return value


class _Turn(StrictModel):
    encounter: str = ""
    round: Count = 0
    acted_at: Count = 0
    picked_at: Count = 0


Die = Annotated[int, one_of(*TIERS)]
DieOrNone = Annotated[int, one_of(0, *TIERS)]
Period = Annotated[str, up_to(30)]
Sentence = Annotated[str, up_to(200)]
Element = Annotated[str, up_to(ELEMENT_LENGTH)]
Clue = Annotated[str, up_to(CLUE_LENGTH)]
StoredFigures = Annotated[Any, stored_as(Figures), AfterValidator(_check_figures)]


class InkRow(RowRecord):
    game_key = INK.key


class PortableFighter(Record):
    name: Name
    stress: Annotated[int, track("stress")]
    rest: Annotated[int, track("rest")]


class FighterRecord(InkRow, PortableFighter):
    states: Annotated[Any, stored_as(tuple[StatusEffect, ...], range(-99, 100))]
    turn: Annotated[Any, stored_as(_Turn)]


class PortableScholar(PortableFighter):
    stored_in = sheets.Scholar

    concept: Sentence
    background: Name
    background_feature: Description
    notes: str
    class_key: Annotated[str, one_of("", *STAINED_BODY_PARTS)]
    load: Annotated[str, one_of(*Load)]
    passive: Annotated[str, up_to(10)]
    draft: bool
    max_stress: Annotated[int, track("max_stress")]
    hormetic: Annotated[int, track("hormetic")]
    serendipity: Annotated[int, track("serendipity")]
    blood_marks: Annotated[int, track("blood_marks")]
    blood_stain: Annotated[int, track("blood_stain")]
    ink_stain: Annotated[int, track("ink_stain")]
    upgrades: Annotated[int, track("upgrades")]
    competence: Annotated[int, track("competence")]
    spell_slots: Annotated[int, track("spell_slots")]
    xp: Annotated[int, track("xp")]
    roaches: Annotated[int, track("roaches")]


class ScholarRecord(FighterRecord, PortableScholar):
    player: Uid | None
    borrower: Uid | None
    portrait: Reference
    claimable: bool
    fate: Annotated[str, one_of("", *sheets.Scholar.Fate)]
    token: Annotated[int, track("token")]
    token_gifted: Annotated[int, track("token_gifted")]
    bank: Annotated[Any, stored_as(tuple[BankedBonus, ...], range(-9999, 10_000))]
    tally: Annotated[Any, stored_as(tuple[StressTally, ...])]
    harmed_by: Reference
    harmed_at: Count
    own_dice: bool


class PortableTrait(Record):
    uid: Uid
    name: Name
    key: Name


class TraitRecord(InkRow):
    scholar: Uid


class PortableSkill(PortableTrait):
    stored_in = sheets.Skill

    origin: Annotated[str, one_of(*sheets.Skill.Origin)]
    die: Die
    tags: Annotated[Any, stored_as(tuple[Tag, ...])]


class SkillRecord(TraitRecord, PortableSkill):
    pass


class PortableFlaw(PortableTrait):
    stored_in = sheets.Flaw

    note: Description


class FlawRecord(TraitRecord, PortableFlaw):
    pass


class PortableTalent(PortableTrait):
    stored_in = sheets.Talent

    kind: Annotated[str, one_of(*sheets.Talent.Kind)]
    note: Description
    die: DieOrNone
    stored_power: Annotated[Any, stored_as(Power | None, range(11))]
    off: bool


class TalentRecord(TraitRecord, PortableTalent):
    used: Period


class PortableItem(PortableTrait):
    stored_in = sheets.Item

    note: Sentence
    family: Name
    damage_dice: Annotated[list[Die], up_to(10)]


class ItemRecord(TraitRecord, PortableItem):
    perfect_in: Period


class PortableSpell(PortableTrait):
    stored_in = sheets.Spell

    preparation: Element
    target: Element
    component: Element
    effect: Element
    text: Element
    harms: bool
    heals: SmallCount
    penalty: DieOrNone


class SpellRecord(TraitRecord, PortableSpell):
    pass


class PortableAdvance(PortableTrait):
    stored_in = sheets.Advance

    buy: Annotated[str, one_of(*PurchaseKind)]


class AdvanceRecord(TraitRecord, PortableAdvance):
    pass


class DebtRecord(InkRow):
    stored_in = sheets.Debt

    debtor_scholar: Uid | None
    debtor_person: Uid | None
    creditor_scholar: Uid | None
    creditor_person: Uid | None
    cause: Sentence
    call: Annotated[str, one_of("", *sheets.Debt.Call)]


class PriceRecord(InkRow):
    stored_in = sheets.Price

    name: Name
    bracket: Annotated[int, one_of(*Bracket)]
    amount: SmallCount


class EncounterRecord(InkRow):
    stored_in = sheets.Encounter

    name: Name
    stage: Annotated[str, one_of(*sheets.Encounter.Stage)]
    surprised: bool
    announced_at: Count
    scene: Reference = ""


class BestiaryFoeRecord(InkRow):
    stored_in = sheets.BestiaryFoe

    page: Reference = ""
    name: Name
    about: Description
    stored_figures: StoredFigures


class FoeRecord(FighterRecord):
    stored_in = sheets.Foe

    about: Description
    stored_figures: StoredFigures
    encounter: Uid
    kind: Name
    person: Uid | None
    shown: bool


class InquiryRecord(InkRow):
    stored_in = inquiries.Inquiry

    kind: Annotated[str, one_of(*InquiryKind)]
    title: Annotated[str, up_to(TITLE_LENGTH)]
    scholar: Uid | None
    key: Name
    hidden: bool
    woven: bool
    paid: bool
    spell: Reference
    closed: bool


class SlotRecord(InkRow):
    stored_in = inquiries.Slot

    inquiry: Uid
    number: SmallCount
    fill: Annotated[str, one_of(*SlotStatus)]
    text: Clue
    finder: Name
    session: Count
    rolled: bool


class SlotSecretRecord(InkRow):
    stored_in = inquiries.SlotSecret

    slot: Uid
    answer: Clue
    false_lead: Clue
    truth: bool | None
    notes: str


class SearchAttemptRecord(InkRow):
    stored_in = inquiries.SearchAttempt

    slot: Uid
    scholar: Uid
    secret: SmallCount
    hint: Annotated[int, one_of(0, *HINTS)]
    currency: Annotated[str, one_of("", *Currency)]
    parts_paid: SmallCount
    test: Uid | None
    guess: SmallCount
    total: Annotated[int, between(-MAX_INTEGER, MAX_INTEGER)]
    day: Count
    waived: bool
    settled: bool


CAMPAIGN_RECORDS: dict[type[Record], tuple[type[Record], ...]] = {
    EditConflictRecord: (
        ScholarRecord,
        SkillRecord,
        FlawRecord,
        TalentRecord,
        ItemRecord,
        SpellRecord,
        AdvanceRecord,
    ),
    PersonRecord: (DebtRecord, PriceRecord, EncounterRecord, BestiaryFoeRecord, FoeRecord),
    BoundaryRecord: (InquiryRecord, SlotRecord, SlotSecretRecord, SearchAttemptRecord),
}
CHARACTER_RECORDS = (
    PortableScholar,
    PortableSkill,
    PortableFlaw,
    PortableTalent,
    PortableItem,
    PortableSpell,
    PortableAdvance,
)
