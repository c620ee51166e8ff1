"""What a Seat may see of a Scholar. A new field stays hidden until it is copied out here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.abilities import ABILITIES, Ability
from rules.engine.abilities.ability import Noted
from rules.engine.claims import Claim, Load, Tag
from rules.engine.named import Named
from rules.engine.pool import background_bonus
from rules.engine.strikes import Strike
from rules.engine.tracks import Standing
from rules.models import Rival, Seat
from rules.packs.schema import STAINED, Pack
from rules.prose import Prose, prose
from sheets.chips import IMPROVISED, usual_skill, weapon_for, weapons_on_offer
from sheets.grimoire import empty_slots, families_of, passives_of
from sheets.models import Debt, Flaw, Item, Scholar, Talent
from sheets.telling import damage_of
from sheets.tree import Tree, tree_of


@dataclass(frozen=True)
class Companion:
    """What the whole table sees of a Scholar."""

    uid: str
    name: str
    stress: int
    max_stress: int
    held: bool


@dataclass(frozen=True)
class Summary:
    """A Scholar as the Dean's overview shows them."""

    standing: Standing
    calling: str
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
    name: Prose
    die: int
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Line:
    """A Flaw or an item. An item that is a weapon has a family."""

    uid: str
    name: Prose
    note: Prose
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
    note: Prose
    die: int
    ability: Ability | None = None
    off: bool = False
    # `usable` gives it a button. `in_play` puts that beside the dice, since it has an effect.
    usable: bool = False
    in_play: bool = False


@dataclass(frozen=True)
class SpellLine:
    uid: str
    name: Prose
    text: Prose
    elements: str
    harms: bool
    heals: int
    penalty: int


@dataclass(frozen=True)
class DebtLine:
    uid: str
    owes: bool
    other: str
    cause: Prose
    call: str
    may_collect: bool
    may_strike_out: bool


@dataclass(frozen=True)
class Sheet:
    standing: Standing
    name: Prose
    concept: Prose
    background: Prose
    background_feature: Prose
    notes: Prose | None
    notes_folded: bool
    may_retire: bool
    bonus: int
    skills: tuple[SkillLine, ...]
    flaws: tuple[Line, ...]
    items: tuple[Line, ...]
    talents: tuple[TalentLine, ...]
    debts: tuple[DebtLine, ...]
    class_key: str
    stained: str
    tree: Tree
    pack: str
    portrait: str
    load: str
    draft: bool
    # The default weapon for an Attack: its name and its damage.
    attack: tuple[str, str]
    spells: tuple[SpellLine, ...]
    empty_slots: int
    passives: tuple[str, ...]
    # The Synthesis families from which to pick a passive, if the house rules allow only one.
    families: tuple[str, ...]


def companion(seat: Seat, scholar: Scholar) -> Companion:
    held = scholar.is_held_by(seat)
    return Companion(scholar.uid, scholar.name, scholar.stress, scholar.max_stress, held)


def ready_to_claim(party: Iterable[Scholar]) -> tuple[tuple[Named, str], ...]:
    """Each Scholar whom a player may claim, with a one-line description."""
    return tuple(
        (each.named, " · ".join(filter(None, (each.class_key.capitalize(), each.concept))))
        for each in party
        if each.claimable
    )


def summary(scholar: Scholar, standing: Standing, seats: Mapping[int, Seat]) -> Summary:
    """`seats` holds those still at the table, by primary key."""
    player, borrower = (seats.get(pk or 0) for pk in (scholar.player_id, scholar.borrower_id))
    holder = borrower or player
    return Summary(
        standing,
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
    seat: Seat, scholar: Scholar, debts: list[Debt], rivals: list[Rival]
) -> tuple[DebtLine, ...]:
    return tuple(
        DebtLine(
            debt.uid,
            owes := debt.debtor_scholar == scholar,
            (debt.creditor if owes else debt.debtor).name,
            prose(debt, "cause", rivals),
            debt.get_call_display(),
            debt.is_held_by(seat),
            debt.is_drafted_by(seat),
        )
        for debt in debts
        if scholar in debt.scholars
    )


def _flaw_or_item_line(row: Flaw | Item, rivals: list[Rival]) -> Line:
    name, note = prose(row, "name", rivals), prose(row, "note", rivals)
    if isinstance(row, Item):
        return Line(row.uid, name, note, row.family, tuple(row.damage_dice))
    return Line(row.uid, name, note)


def _talent_line(talent: Talent, standing: Standing, rivals: list[Rival]) -> TalentLine:
    note = prose(talent, "note", rivals)
    if talent.die:
        return TalentLine(talent.uid, talent.name, "Mastery", note, talent.die)
    ability = ABILITIES[talent.key]
    usable = bool(ability.uses(standing))
    in_play = usable and not isinstance(ability, Noted)
    return TalentLine(
        talent.uid, talent.name, ability.family, note, 0, ability, talent.off, usable, in_play
    )


def _usual_attack(scholar: Scholar) -> tuple[str, str]:
    weapons = weapons_on_offer(scholar, Claim())
    usual = weapon_for(scholar, usual_skill(scholar, Tag.ATTACK))
    weapon = next((each for each in weapons if each.key == usual), weapons[0])
    deals = damage_of(Strike(scholar.named, scholar.competence, (), weapon))
    return "" if weapon is IMPROVISED else weapon.name, deals


def sheet_for(
    seat: Seat, scholar: Scholar, pack: Pack, debts: list[Debt], rivals: list[Rival]
) -> Sheet | None:
    if not scholar.is_playable_by(seat):
        return None
    standing = scholar.standing
    return Sheet(
        standing=standing,
        bonus=background_bonus(scholar.blood_marks),
        skills=tuple(
            SkillLine(skill.uid, prose(skill, "name", rivals), skill.die, tuple(skill.tags))
            for skill in scholar.skills
        ),
        flaws=tuple(_flaw_or_item_line(each, rivals) for each in scholar.flaws),
        items=tuple(_flaw_or_item_line(each, rivals) for each in scholar.items),
        talents=tuple(
            _talent_line(each, standing, rivals)
            for each in scholar.talents
            if each.kind != Talent.Kind.PIGMENTATION
        ),
        attack=_usual_attack(scholar),
        spells=tuple(
            SpellLine(
                each.uid,
                prose(each, "name", rivals),
                prose(each, "text", rivals),
                str(each.elements),
                each.harms,
                each.heals,
                each.penalty,
            )
            for each in scholar.spells
        ),
        empty_slots=empty_slots(scholar),
        passives=passives_of(scholar, seat.table.switches),
        families=families_of(scholar) if seat.table.switches.passives == "one" else (),
        debts=debt_lines(seat, scholar, debts, rivals),
        class_key=scholar.class_key,
        stained=STAINED.get(scholar.class_key, ""),
        tree=tree_of(scholar, pack, seat.table),
        pack=pack.label,
        portrait=scholar.portrait,
        load=scholar.load,
        draft=scholar.draft,
        notes=prose(scholar, "notes", rivals) if scholar.shares_notes_with(seat) else None,
        may_retire=scholar.shares_notes_with(seat),
        notes_folded=seat.oversees(scholar.player_id),
        **{
            field: prose(scholar, field, rivals)
            for field in Scholar.autosaved_fields
            if field != "notes"
        },
    )
