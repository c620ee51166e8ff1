"""Story that a test needs in place, written inside the test server."""


def _dean(uid):
    from rules.models import Seat

    return Seat.objects.get(table__uid=uid, role="dean")


def narrate(uid, count, words="Verse"):
    from campaigns.story.posts import actions

    for number in range(count):
        actions.say(_dean(uid), f"{words} {number}.")


def stain(uid, scholar):
    """One Pigmentation and one Blood Mark."""
    from sheets.ink.deal.actions import deal_stain
    from sheets.ink.making.actions import choose
    from sheets.ink.pigmentations.actions import take_pigmentation

    dean = _dean(uid)
    choose(dean, scholar, "class", "occultist")
    take_pigmentation(dean, scholar, "marginalia", ruling=True)
    for amount in (5, 1):
        deal_stain(dean, scholar, "blood_stain", amount, "")
