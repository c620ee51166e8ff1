"""A map that a test needs in place, made inside the test server."""


def town(uid):
    """A public map, with a public pin and a hidden one. Return its page's uid."""
    from rules.models import Seat
    from tests.support.setups.maps import new_map

    made = new_map(Seat.objects.get(table__uid=uid, role="dean"), size=(1600, 1200))
    made.pin("The Quad", 4000, 4000)
    made.pin("The Crypt", 6500, 6500, hidden=True)
    return made.page
