"""Renames models and one column."""

from django.db import migrations

from rules.db.renaming import rename_row_model


class Migration(migrations.Migration):
    dependencies = [("rules", "0005_text_trail")]

    operations = [
        *rename_row_model("rules", "Rival", "EditConflict"),
        migrations.RenameModel("TextTrail", "RecentEdits"),
        migrations.RenameModel("IndexLine", "CardSearchEntry"),
        migrations.RenameModel("Pace", "RateLimitCounter"),
        migrations.RenameModel("Receipt", "TapReceipt"),
        migrations.RenameModel("PackCopy", "PackVersion"),
        migrations.RenameField("table", "rearranged", "setup_revision"),
        migrations.RenameIndex(
            "cardsearchentry", "rules_cards_table_i_8c18ca_idx", "rules_index_table_i_7d3c72_idx"
        ),
        migrations.RenameIndex(
            "cardsearchentry", "rules_cards_table_i_5f2862_idx", "rules_index_table_i_94b2f2_idx"
        ),
    ]
