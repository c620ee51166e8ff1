from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="beast",
            name="about",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AlterField(
            model_name="flaw",
            name="note",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AlterField(
            model_name="foe",
            name="about",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AlterField(
            model_name="scholar",
            name="background_feature",
            field=models.CharField(blank=True, max_length=1000),
        ),
        migrations.AlterField(
            model_name="talent",
            name="note",
            field=models.CharField(blank=True, max_length=1000),
        ),
    ]
