"""Applying the choices of making a Scholar (rule M1) and the purchases with XP (rule M2)."""

from typing import TypeVar

from rules.engine.ink.character import advancement
from rules.engine.ink.character.advancement import PurchaseKind, PurchaseTarget, ScholarBuild
from rules.engine.ink.character.tracks import describe_changes, track_changes
from rules.engine.refusal import Refusal, first_or_refuse
from rules.log.recording import Recording
from rules.log.stale_taps import require_no_rows_added_or_removed
from rules.packs.ink.loading import pack_of
from rules.packs.ink.schema import ScholarClass
from rules.packs.schema import KeyedEntry
from sheets.ink.making.holdings import KIT_KEY_PREFIX, Holdings, kit_key
from sheets.ink.party import Party
from sheets.ink.table import switches_at
from sheets.models import Advance, Flaw, Item, Scholar, Skill, Spell, Talent, Trait

T = TypeVar("T", bound=Trait)
K = TypeVar("K", bound=KeyedEntry)

_TRACK_BOUGHT = {PurchaseKind.COMPETENCE: "competence", PurchaseKind.SPELL_SLOT: "spell_slots"}
_NEW_SKILLS = (PurchaseKind.CLASS_SKILL, PurchaseKind.CUSTOM_SKILL)
_MASTERIES = (PurchaseKind.MASTERY, PurchaseKind.SPELL_MASTERY)


class ScholarBuilder:
    """Changes one Scholar within one action. Each choice returns its line for the log."""

    def __init__(self, action: Recording, party: Party, scholar: Scholar) -> None:
        self.action, self.party, self.scholar = action, party, scholar
        self.pack = pack_of(action.table)
        self.holdings = Holdings(scholar, self.pack)
        self._before = scholar.stats
        # The Skill, Flaw, item or ability that the choice's own log line names.
        self._chosen_name = ""

    @property
    def build(self) -> ScholarBuild:
        return self.holdings.build()

    @property
    def scholar_class(self) -> ScholarClass:
        if found := self.holdings.scholar_class:
            return found
        raise Refusal("Choose a Class first.")

    def side_effects(self) -> str:
        """A log line for whatever else the choice removed, and any XP that was refunded."""
        traits = (each for each in self.holdings.traits if not isinstance(each, Advance))
        lost = [each.name for each in traits if each.removed and each.name != self._chosen_name]
        if not lost:
            return ""
        refunds = describe_changes(track_changes(self._before, self.scholar.stats))
        return " · ".join((f"Gives up {', '.join(lost)}", *refunds))

    def choose_background(self, key: str) -> str:
        chosen = _find_by_key(self.pack.backgrounds, key)
        self.action.set(self.scholar, background=chosen.name, background_feature=chosen.feature)
        return f"Background: {chosen.name}"

    def choose_class(self, key: str) -> str:
        """Changing Class removes the old one's Skills and kit, and refunds the XP spent on them."""
        chosen = self.pack.scholar_class(key)
        if not chosen or (chosen.hidden and key != self.scholar.class_key):
            raise Refusal("There is no such Class.")
        if key != self.scholar.class_key:
            self._refund_all(*_NEW_SKILLS)
            for skill in self.holdings.starting_skills(Skill.Origin.CLASS):
                self._drop_skill(skill)
            for item in self.holdings.all(Item):
                self.action.set(item, removed=item.key.startswith(KIT_KEY_PREFIX))
            if self.scholar.draft:
                for talent in self.holdings.talents(Talent.Kind.PIGMENTATION).values():
                    self.action.set(talent, removed=True)
                    self._add_to_track("upgrades", 1)
            self.action.set(self.scholar, class_key=key)
        return f"Class: {chosen.name}"

    def toggle_class_skill(self, key: str) -> str:
        rows = Skill.objects.filter(scholar=self.scholar, key=key)
        require_no_rows_added_or_removed(self.action.seat, rows)
        starting = self.holdings.starting_skills(Skill.Origin.CLASS)
        if held := next((skill for skill in starting if skill.key == key), None):
            self._drop_skill(held)
            self._chosen_name = held.name
            return f"Drops {held.name}"
        chosen = _find_by_key(self.scholar_class.skills, key)
        if len(starting) >= advancement.STARTING_CLASS_SKILLS:
            raise Refusal("A Scholar starts with two Class Skills. Untick one first; XP buys more.")
        if all(each.key != key for each in self.build.class_skills):
            raise Refusal(f"{chosen.name} is already on the sheet.")
        self._add_skill(PurchaseTarget(key, chosen.name), Skill.Origin.CLASS)
        return f"Class Skill: {chosen.name}"

    def choose_custom_skill(self, key: str, name: str = "") -> str:
        name = _find_by_key(tuple(self.pack.skills.values()), key).name if key else name
        if not name:
            raise Refusal("Type the Skill’s name first.", "name")
        for skill in self.holdings.starting_skills(Skill.Origin.CUSTOM):
            self._drop_skill(skill)
        skill = self._add_skill(advancement.invented_skill(self.build, name), Skill.Origin.CUSTOM)
        self._chosen_name = skill.name
        return f"Custom Skill: {skill.name}"

    def equip(self, key: str) -> str:
        """`key` is the index of the equipment choice and of its option, as in "0-2"."""
        choices = enumerate(self.scholar_class.equipment)
        options = {
            f"{choice}-{at}": (choice, each)
            for choice, offered in choices
            for at, each in enumerate(offered)
        }
        if key not in options:
            raise Refusal("That is not on offer.")
        choice, chosen = options[key]
        if held := self.holdings.kit_item(choice):
            self.action.set(held, removed=True)
        families = self.pack.weapon_families
        family = _find_by_key(families, chosen.family).name if chosen.family else ""
        self._add(Item(key=kit_key(choice), name=chosen.name, family=family))
        self._chosen_name = chosen.name
        return f"Carries {chosen.name}"

    def toggle_flaw(self, key: str) -> str:
        chosen = _find_by_key(self.pack.flaws, key)
        rows = Flaw.objects.filter(scholar=self.scholar, key=key)
        require_no_rows_added_or_removed(self.action.seat, rows)
        if held := next((flaw for flaw in self.holdings.all(Flaw) if flaw.key == key), None):
            self.action.set(held, removed=True)
            self._chosen_name = held.name
            return f"Drops the Flaw {held.name}"
        if not self.action.seat.is_dean:
            require_room_for_starting_flaw(len(self.holdings.all(Flaw)))
        self._add(Flaw(key=key, name=chosen.name, note=chosen.note))
        return f"Flaw: {chosen.name}"

    def buy(self, buy: PurchaseKind, key: str = "", name: str = "", *, ruling: bool = False) -> str:
        if buy is PurchaseKind.CUSTOM_SKILL and not (key or name):
            raise Refusal("Type the Skill’s name first.", "name")
        target = advancement.check_purchase(
            self.build, buy, key, switches_at(self.action.table), invented=name, ruling=ruling
        )
        bought: Skill | Talent | None = None
        if buy in _TRACK_BOUGHT:
            self._add_to_track(_TRACK_BOUGHT[buy], 1)
        elif buy in _NEW_SKILLS:
            bought = self._add_skill(target, Skill.Origin.LATER)
        elif buy.is_ability:
            bought = self._add(Talent(kind=Talent.Kind.ABILITY, key=key, name=key))
        else:
            bought = self._row_to_raise(buy, target)
            self.action.set(bought, die=advancement.tier_above(bought.die))
        label = f"{target.name} d{bought.die}" if bought and bought.die else target.name
        if not ruling:
            self._add_to_track("xp", -1)
            self._add(Advance(buy=buy.value, key=bought.uid if bought else "", name=label[-60:]))
        return f"{label} Mastery" if buy in _MASTERIES else label

    def refund(self, advance_uid: str) -> str:
        matches = (each for each in self.holdings.all(Advance) if each.uid == advance_uid)
        advance = first_or_refuse(matches, "That XP has already come back.")
        self._refund(advance)
        self._chosen_name = advance.name
        return f"Takes back {advance.name}"

    def _refund(self, advance: Advance) -> None:
        self.action.set(advance, removed=True)
        self._add_to_track("xp", 1)
        buy = PurchaseKind(advance.buy)
        held: list[Skill | Talent] = [*self.holdings.all(Skill), *self.holdings.all(Talent)]
        bought = next((each for each in held if each.uid == advance.key), None)
        slots_are_full = 0 < self.scholar.spell_slots <= len(self.holdings.all(Spell))
        if buy is PurchaseKind.SPELL_SLOT and slots_are_full:
            raise Refusal("That Spell Slot has a Spell in it.")
        if buy in _TRACK_BOUGHT:
            self._add_to_track(_TRACK_BOUGHT[buy], -1)
        elif isinstance(bought, Skill) and buy in _NEW_SKILLS:
            self._drop_skill(bought)
        elif isinstance(bought, Skill):
            self.action.set(bought, die=advancement.tier_below(bought.die) or bought.die)
        elif bought:
            die = advancement.tier_below(bought.die) if bought.die else 0
            self.action.set(bought, die=die, removed=not die)

    def _refund_all(self, *buys: PurchaseKind, of: str = "") -> None:
        for advance in reversed(self.holdings.all(Advance)):
            if advance.buy in buys and of in ("", advance.key) and not advance.removed:
                self._refund(advance)

    def _drop_skill(self, skill: Skill) -> None:
        self._refund_all(PurchaseKind.RAISE, of=skill.uid)
        self.action.set(skill, removed=True)
        # M2: a Custom Skill can be bought only by a Scholar who has every Class Skill.
        if self.build.class_skills:
            self._refund_all(PurchaseKind.CUSTOM_SKILL)

    def _row_to_raise(self, buy: PurchaseKind, target: PurchaseTarget) -> Skill | Talent:
        if buy is PurchaseKind.RAISE:
            return next(skill for skill in self.holdings.all(Skill) if skill.uid == target.key)
        kind = Talent.Kind.MASTERY if buy is PurchaseKind.MASTERY else Talent.Kind.SPELL_MASTERY
        spells = [each for each in self.holdings.all(Spell) if each.uid == target.key]
        self.action.depend_on(*spells)
        held = self.holdings.talents(kind).get(target.key)
        return held or self._add(Talent(kind=kind, key=target.key, name=target.name))

    def _add_skill(self, target: PurchaseTarget, origin: Skill.Origin) -> Skill:
        known = self.pack.skills_for(self.scholar.class_key).get(target.key)
        tags = [tag.value for tag in known.tags] if known else []
        return self._add(Skill(key=target.key, name=target.name, origin=origin.value, tags=tags))

    def _add(self, trait: T) -> T:
        trait.scholar = self.scholar
        self.holdings.traits.append(self.action.create(trait))
        return trait

    def _add_to_track(self, track: str, step: int) -> None:
        stats = self.scholar.stats
        self.party.update(self.action, stats.with_track(track, max(stats.value(track) + step, 0)))


def require_room_for_starting_flaw(held: int) -> None:
    if held >= advancement.STARTING_FLAWS:
        raise Refusal("A Scholar starts with two Flaws. Take one off first.", "name")


def _find_by_key(choices: tuple[K, ...], key: str) -> K:
    return first_or_refuse((each for each in choices if each.key == key), "That is not on offer.")
