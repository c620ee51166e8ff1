"""A Scholar as the book describes them."""

from campaigns.games.profiles import Profile
from rules.models import Seat
from sheets.models import Scholar, Talent

FATES: dict[str, str] = {Scholar.Fate.DEAD: "Died", Scholar.Fate.RETIRED: "Retired"}


def scholar_profile(seat: Seat, scholar: Scholar) -> Profile:
    """A sheet is for its player and the Dean. The notes on it are never in the book."""
    fate = FATES.get(scholar.fate, "")
    if not scholar.is_playable_by(seat):
        return Profile(fate)
    pigmentations = [each for each in scholar.talents if each.kind == Talent.Kind.PIGMENTATION]
    lists = {
        "Skills": [each.name for each in scholar.skills],
        "Flaws": [each.name for each in scholar.flaws],
        "Spells": [each.name for each in scholar.spells],
        "Pigmentations": [each.name for each in pigmentations],
        "Blood Marks": [str(scholar.blood_marks)] if scholar.blood_marks else [],
    }
    facts = tuple((label, ", ".join(names)) for label, names in lists.items() if names)
    return Profile(fate, scholar.concept, scholar.about, facts)
