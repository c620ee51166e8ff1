from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sheets', '0004_plain_names'),
    ]

    operations = [
        migrations.AddField(
            model_name='encounter',
            name='scene',
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name='sailor',
            name='portrait',
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AlterField(
            model_name='encounter',
            name='stage',
            field=models.CharField(choices=[('staged', 'Staged'), ('running', 'Running'), ('paused', 'Paused'), ('over', 'Over')], default='staged', max_length=10),
        ),
    ]
