from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_rows_in_order"),
    ]

    operations = [
        migrations.AddField(
            model_name="page",
            name="joined_to",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="page",
            name="named_at",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="version",
            name="picture",
            field=models.CharField(blank=True, max_length=12),
        ),
    ]
