import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0003_receipt_revision"),
    ]

    operations = [
        migrations.AddField(
            model_name="rival",
            name="base",
            field=models.TextField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="rival",
            name="writer",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rules.seat",
            ),
        ),
    ]
