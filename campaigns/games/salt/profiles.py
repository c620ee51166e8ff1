"""A sailor as the book describes them."""

from campaigns.games.profiles import Profile
from rules.models import Seat
from sheets.models.salt import Sailor


def sailor_profile(seat: Seat, sailor: Sailor) -> Profile:
    """Everyone may read a sailor's sheet. The notes on it are never in the book."""
    facts = tuple(
        (pick.title, f"{pick.text}. {pick.question} {pick.answer}" if pick.answer else pick.text)
        for pick in sailor.picks.all()
        if pick.text
    )
    about = f"Number {sailor.number}" if sailor.number else ""
    return Profile(sailor.get_fate_display().capitalize(), about=about, facts=facts)
