"""What a Seat may see of a Scholar. All tracks are in `stats`; any other field must be copied."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.ink.abilities import ABILITIES, Ability
from rules.engine.ink.abilities.ability import NarrativeOnly
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.strikes import Strike
from rules.engine.ink.magic.spells import Family
from rules.engine.ink.rolls.dice_pool import background_bonus
from rules.engine.ink.rolls.spec import Load, RollSpec, Tag
from rules.engine.named import Named
from rules.models import EditConflict, Seat
from rules.packs.ink.schema import STAINED_BODY_PARTS, Pack
from rules.text.display import AutosavedText, autosaved_text
from sheets.ink.log.card_text import damage_formula
from sheets.ink.magic.spellcasting import empty_slots, families_of, passives_of
from sheets.ink.pigmentations.tree import PigmentationTree, tree_of
from sheets.ink.rolling.tray_options import IMPROVISED, usual_skill, weapon_for, weapons_on_offer
from sheets.ink.table import switches_at
from sheets.models import Debt, Flaw, Item, Scholar, Spell, Talent

PASSIVE_TEXTS = {
    Family.GLAM: "on 8 or more, a casting is also Concealing or Influencing.",
    Family.GORE: "each casting takes a sacrifice of Stress, which adds to its Healing.",
    Family.GIFT: "an ally banks +1 on a 7 or 8, and +2 on 9 or more.",
}


@dataclass(frozen=True)
class PublicScholar:
    """What the whole table sees of a Scholar."""

    uid: str
    name: str
    stress: int
    max_stress: int


@dataclass(frozen=True)
class ScholarSummary:
    """A Scholar as the Dean's overview shows them."""

    stats: CharacterStats
    class_name: str
    draft: bool
    claimable: bool
    encumbered: bool
    own_dice: bool
    player: str
    borrower: str
    # The uid of the Seat that plays them now: the borrower, or else the player.
    seat: str


@dataclass(frozen=True)
class SkillLine:
    uid: str
    name: AutosavedText
    die: int
    tags: tuple[str, ...]


@dataclass(frozen=True)
class FlawOrItemLine:
    """A Flaw or an item. An item that is a weapon has a family."""

    uid: str
    name: AutosavedText
    note: AutosavedText
    family: str = ""
    magic_dice: tuple[int, ...] = ()

    @property
    def as_weapon(self) -> str:
        magic = " ".join(f"+d{sides}" for sides in self.magic_dice)
        return " · ".join(filter(None, (self.family, f"Magic {magic}" if magic else "")))


@dataclass(frozen=True)
class TalentLine:
    uid: str
    name: str
    family: str
    note: AutosavedText
    die: int
    ability: Ability | None = None
    off: bool = False
    # `usable`: it has a Use button. `in_play`: it changes stats, so the button is beside the dice.
    usable: bool = False
    in_play: bool = False


@dataclass(frozen=True)
class SpellLine:
    uid: str
    name: AutosavedText
    text: AutosavedText
    elements: str
    harms: bool
    heals: int
    penalty: int


@dataclass(frozen=True)
class DebtLine:
    uid: str
    owes: bool
    other: str
    cause: AutosavedText
    call: str
    may_collect: bool
    may_strike_out: bool


@dataclass(frozen=True)
class ScholarSheet:
    stats: CharacterStats
    name: AutosavedText
    concept: AutosavedText
    background: AutosavedText
    background_feature: AutosavedText
    notes: AutosavedText | None
    notes_folded: bool
    may_retire: bool
    bonus: int
    skills: tuple[SkillLine, ...]
    flaws: tuple[FlawOrItemLine, ...]
    items: tuple[FlawOrItemLine, ...]
    talents: tuple[TalentLine, ...]
    debts: tuple[DebtLine, ...]
    class_key: str
    stained: str
    tree: PigmentationTree
    pack: str
    portrait: str
    load: Load
    draft: bool
    # The default weapon for an Attack: its name and its damage.
    attack: tuple[str, str]
    spells: tuple[SpellLine, ...]
    empty_slots: int
    passives: tuple[Family, ...]
    # The Synthesis families from which to pick a passive, if the house rules allow only one.
    families: tuple[Family, ...]

    @property
    def passive_labels(self) -> str:
        return ", ".join(family.label for family in self.passives)

    @property
    def passive_notes(self) -> list[str]:
        shown = (each for each in PASSIVE_TEXTS if each in (*self.passives, *self.families))
        return [f"{family.label}: {PASSIVE_TEXTS[family]}" for family in shown]


def public_scholar(scholar: Scholar) -> PublicScholar:
    return PublicScholar(scholar.uid, scholar.name, scholar.stress, scholar.max_stress)


def ready_to_claim(party: Iterable[Scholar]) -> tuple[tuple[Named, str], ...]:
    """Each Scholar whom a player may claim, with a one-line description."""
    return tuple(
        (each.named, " · ".join(filter(None, (each.class_key.capitalize(), each.concept))))
        for each in party
        if each.claimable
    )


def scholar_summary(
    scholar: Scholar, stats: CharacterStats, seats: Mapping[int, Seat]
) -> ScholarSummary:
    """`seats` holds those still at the table, by primary key."""
    player, borrower = (seats.get(pk or 0) for pk in (scholar.player_id, scholar.borrower_id))
    holder = borrower or player
    return ScholarSummary(
        stats,
        scholar.class_key.capitalize(),
        scholar.draft,
        scholar.claimable,
        scholar.load == Load.HEAVY,
        scholar.own_dice,
        player.name if player else "",
        borrower.name if borrower else "",
        holder.uid if holder else "",
    )


def debt_lines(
    seat: Seat, scholar: Scholar, debts: list[Debt], conflicts: list[EditConflict]
) -> tuple[DebtLine, ...]:
    return tuple(
        DebtLine(
            uid=debt.uid,
            owes=debt.debtor_scholar == scholar,
            other=(debt.creditor if debt.debtor_scholar == scholar else debt.debtor).name,
            cause=autosaved_text(debt, "cause", conflicts),
            call=debt.get_call_display(),
            may_collect=debt.is_held_by(seat),
            may_strike_out=debt.is_drafted_by(seat),
        )
        for debt in debts
        if scholar in debt.scholars
    )


def sheet_for(
    seat: Seat, scholar: Scholar, pack: Pack, debts: list[Debt], conflicts: list[EditConflict]
) -> ScholarSheet | None:
    if not scholar.is_playable_by(seat):
        return None
    stats, switches = scholar.stats, switches_at(seat.table)
    talents = [each for each in scholar.talents if each.kind != Talent.Kind.PIGMENTATION]
    shares_notes = scholar.shares_notes_with(seat)
    return ScholarSheet(
        stats=stats,
        bonus=background_bonus(scholar.blood_marks),
        skills=tuple(
            SkillLine(each.uid, autosaved_text(each, "name", conflicts), each.die, tuple(each.tags))
            for each in scholar.skills
        ),
        flaws=tuple(_flaw_or_item_line(each, conflicts) for each in scholar.flaws),
        items=tuple(_flaw_or_item_line(each, conflicts) for each in scholar.items),
        talents=tuple(_talent_line(each, stats, conflicts) for each in talents),
        attack=_usual_attack(scholar),
        spells=tuple(_spell_line(each, conflicts) for each in scholar.spells),
        empty_slots=empty_slots(scholar),
        passives=passives_of(scholar, switches),
        families=families_of(scholar) if switches.passives == "one" else (),
        debts=debt_lines(seat, scholar, debts, conflicts),
        class_key=scholar.class_key,
        stained=STAINED_BODY_PARTS.get(scholar.class_key, ""),
        tree=tree_of(scholar, pack, seat.table),
        pack=pack.label,
        portrait=scholar.portrait,
        load=Load(scholar.load),
        draft=scholar.draft,
        name=autosaved_text(scholar, "name", conflicts),
        concept=autosaved_text(scholar, "concept", conflicts),
        background=autosaved_text(scholar, "background", conflicts),
        background_feature=autosaved_text(scholar, "background_feature", conflicts),
        notes=autosaved_text(scholar, "notes", conflicts) if shares_notes else None,
        may_retire=shares_notes,
        notes_folded=seat.oversees(scholar.player_id),
    )


def _flaw_or_item_line(row: Flaw | Item, conflicts: list[EditConflict]) -> FlawOrItemLine:
    name = autosaved_text(row, "name", conflicts)
    note = autosaved_text(row, "note", conflicts)
    if isinstance(row, Item):
        return FlawOrItemLine(row.uid, name, note, row.family, tuple(row.damage_dice))
    return FlawOrItemLine(row.uid, name, note)


def _talent_line(
    talent: Talent, stats: CharacterStats, conflicts: list[EditConflict]
) -> TalentLine:
    note = autosaved_text(talent, "note", conflicts)
    if talent.die:
        return TalentLine(talent.uid, talent.name, "Mastery", note, talent.die)
    ability = ABILITIES[talent.key]
    usable = bool(ability.uses(stats))
    in_play = usable and not isinstance(ability, NarrativeOnly)
    return TalentLine(
        talent.uid, talent.name, ability.family.label, note, 0, ability, talent.off, usable, in_play
    )


def _usual_attack(scholar: Scholar) -> tuple[str, str]:
    weapons = weapons_on_offer(scholar, RollSpec())
    usual = weapon_for(scholar, usual_skill(scholar, Tag.ATTACK))
    weapon = next((each for each in weapons if each.key == usual), weapons[0])
    deals = damage_formula(Strike(scholar.named, scholar.competence, (), weapon))
    return "" if weapon is IMPROVISED else weapon.name, deals


def _spell_line(spell: Spell, conflicts: list[EditConflict]) -> SpellLine:
    name, text = autosaved_text(spell, "name", conflicts), autosaved_text(spell, "text", conflicts)
    elements = str(spell.elements)
    return SpellLine(spell.uid, name, text, elements, spell.harms, spell.heals, spell.penalty)
