"""A table of each game, with its two characters under the same names."""

import pytest


@pytest.fixture(params=["cast", "ship"])
def either(request, db):
    cast = request.getfixturevalue(request.param)
    is_ink = request.param == "cast"
    cast.hero, cast.friend = (cast.margot, cast.corvin) if is_ink else (cast.maren, cast.joss)
    cast.hero_name, cast.friend_name = ("Margot", "Corvin") if is_ink else ("Maren", "Joss")
    return cast
