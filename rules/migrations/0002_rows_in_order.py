from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="card",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="offer",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="rival",
            options={"ordering": ["pk"]},
        ),
    ]
