from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="arrival",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="boundary",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="knock",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="picture",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="sealed",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="sealedhalf",
            options={"ordering": ["pk"]},
        ),
    ]
