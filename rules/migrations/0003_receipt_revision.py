from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0002_rows_in_order"),
    ]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="revision",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
    ]
