import pytest
from hypothesis import settings

from tests import dice
from tests.cast import Cast
from tests.ship import Ship

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def cast(db):
    dice.load()
    return Cast()


@pytest.fixture
def ship(db):
    dice.load()
    return Ship()
