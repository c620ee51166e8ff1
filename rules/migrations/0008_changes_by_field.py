"""Indexes the log's changes by field, for undo and recaps."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rules", "0007_model_revisions")]

    operations = [
        migrations.AddIndex(
            "change", models.Index(fields=["row", "field", "entry"], name="changes_by_field")
        ),
    ]
