"""Adds the last revision that changed each model."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rules", "0006_plain_names")]

    operations = [
        migrations.AddField("table", "model_revisions", models.JSONField(default=dict)),
    ]
