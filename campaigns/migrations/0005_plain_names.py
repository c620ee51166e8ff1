"""Renames models."""

from django.db import migrations

from rules.db.renaming import rename_row_model


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_restore_missing_screens"), ("sheets", "0004_plain_names")]

    operations = [
        *rename_row_model("campaigns", "Arrival", "CharacterImportRequest"),
        *rename_row_model("campaigns", "Knock", "RejoinRequest"),
        migrations.RenameModel("Version", "PageVersion"),
        *rename_row_model("campaigns", "Sealed", "SlotSecret"),
        *rename_row_model("campaigns", "Attempt", "SearchAttempt"),
        migrations.RenameIndex(
            "pageversion", "campaigns_p_table_i_6bfa4c_idx", "campaigns_v_table_i_80c6b4_idx"
        ),
    ]
