import django.db.models.deletion
from django.db import migrations, models

import rules.models.table


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0006_page_index'),
        ('rules', '0010_drop_single_confidant'),
    ]

    operations = [
        migrations.CreateModel(
            name='Scene',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('stage', models.CharField(choices=[('on screen', 'On Screen'), ('paused', 'Paused'), ('over', 'Over')], default='on screen', max_length=10)),
                ('title', models.CharField(blank=True, max_length=60)),
                ('place', models.CharField(blank=True, max_length=60)),
                ('backdrop', models.CharField(blank=True, max_length=20)),
                ('picture', models.CharField(blank=True, max_length=12)),
                ('words', models.TextField(blank=True, max_length=5000)),
                ('people', models.JSONField(default=list)),
                ('absent', models.JSONField(default=list)),
                ('announced_at', models.PositiveBigIntegerField(default=0)),
                ('shown_at', models.PositiveBigIntegerField(default=0)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Clock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('name', models.CharField(max_length=60)),
                ('segments', models.PositiveSmallIntegerField()),
                ('filled', models.PositiveSmallIntegerField(default=0)),
                ('sealed', models.BooleanField(default=False)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
                ('scene', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.scene')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ScenePicture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('image', models.BinaryField()),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.AddIndex(
            model_name='scene',
            index=models.Index(fields=['table', 'stage'], name='campaigns_s_table_i_2c7ab8_idx'),
        ),
        migrations.AddConstraint(
            model_name='scene',
            constraint=models.UniqueConstraint(fields=('table', 'uid'), name='scene_uid'),
        ),
        migrations.AddConstraint(
            model_name='clock',
            constraint=models.UniqueConstraint(fields=('table', 'uid'), name='clock_uid'),
        ),
        migrations.AddConstraint(
            model_name='scenepicture',
            constraint=models.UniqueConstraint(fields=('table', 'uid'), name='scenepicture_uid'),
        ),
    ]
