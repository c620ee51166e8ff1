"""What a sheet offers to a test. Whatever an amended test already has stays on offer."""

from rules.engine.claims import Claim, ClaimedSkill, Gift, Load, Named, Power, Tag
from rules.models import Table
from sheets.models import Scholar, Talent
from sheets.party import load_traits

# E2: a Flaw for as long as the Load is Heavy.
ENCUMBERED = Named("encumbered", "Encumbered")


def skills_on_offer(scholar: Scholar, was: Claim) -> list[ClaimedSkill]:
    load_traits(scholar)
    skills = {
        each.uid: ClaimedSkill(each.uid, each.name, each.die) for each in scholar.skills.all()
    }
    if was.skill:
        skills[was.skill.key] = was.skill
    return list(skills.values())


def flaws_on_offer(scholar: Scholar, was: Claim) -> list[Named]:
    load_traits(scholar)
    flaws = {flaw.uid: Named(flaw.uid, flaw.name) for flaw in scholar.flaws.all()}
    if was.load is Load.HEAVY:
        flaws[ENCUMBERED.key] = ENCUMBERED
    return list((flaws | {flaw.key: flaw for flaw in was.flaws}).values())


def powers_on_offer(
    table: Table, scholar: Scholar, was: Claim, tags: tuple[Tag, ...]
) -> list[Power]:
    load_traits(scholar)
    powers = [
        talent.power
        for talent in scholar.talents.all()
        if talent.kind == Talent.Kind.PIGMENTATION and not is_spent(table, talent)
    ]
    perfect = (item for item in scholar.items.all() if item.perfect_in in table.periods)
    powers += [Power(item.uid, item.name, Gift.BONUS) for item in perfect]
    by_key = {power.key: power for power in (*powers, *was.powers)}
    return [power for power in by_key.values() if power.fits(tags)]


def is_spent(table: Table, pigmentation: Talent) -> bool:
    limit = pigmentation.power.limit
    return limit is not None and pigmentation.used == table.period(limit)


def background_of(scholar: Scholar, was: Claim) -> str:
    return was.background or scholar.background or "Background"


def default_tags(scholar: Scholar, skill_uid: str) -> tuple[Tag, ...]:
    load_traits(scholar)
    skills = (skill for skill in scholar.skills.all() if skill.uid == skill_uid)
    return tuple(Tag(tag) for skill in skills for tag in skill.tags)
