from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0005_paused_fights_and_sailor_portraits'),
    ]

    operations = [
        migrations.AddField(
            model_name='bestiaryfoe',
            name='page',
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name='person',
            name='is_beast',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='sailor',
            name='conditions',
            field=models.JSONField(default=dict),
        ),
    ]
