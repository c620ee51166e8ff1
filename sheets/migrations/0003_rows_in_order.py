from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_longer_descriptions"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="beast",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="portrait",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="price",
            options={"ordering": ["pk"]},
        ),
        migrations.AlterModelOptions(
            name="truth",
            options={"ordering": ["pk"]},
        ),
    ]
