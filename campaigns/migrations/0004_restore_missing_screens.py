"""Undoing a co-Dean's removal used to take away the TV's only Seat."""

from typing import Any

from django.db import migrations


def restore_missing_screens(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("rules", "Seat").objects
    with_screen = seats.filter(role="screen", removed=False).values("table")
    campaigns = apps.get_model("campaigns", "Campaign").objects
    for table in campaigns.exclude(table__in=with_screen).values_list("table", flat=True):
        seats.create(table_id=table, role="screen", name="TV")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_page_names_and_pictures")]

    operations = [migrations.RunPython(restore_missing_screens, migrations.RunPython.noop)]
