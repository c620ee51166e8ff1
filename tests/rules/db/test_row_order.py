import pytest
from django.apps import apps

from rules.models import Row

ROWS = [model for model in apps.get_models() if issubclass(model, Row)]


@pytest.mark.parametrize("model", ROWS)
def test_rows_come_in_one_order_whatever_plan_the_database_picks(model):
    assert model.objects.all().ordered
