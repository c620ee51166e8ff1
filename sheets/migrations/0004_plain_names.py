"""Renames models."""

from django.db import migrations

from rules.db.renaming import rename_row_model


class Migration(migrations.Migration):
    dependencies = [("sheets", "0003_rows_in_order"), ("rules", "0006_plain_names")]

    operations = [
        *rename_row_model("sheets", "Beast", "BestiaryFoe"),
        *rename_row_model("sheets", "Pick", "SailorPick"),
        *rename_row_model("sheets", "Truth", "BloodsaltAnswer"),
    ]
