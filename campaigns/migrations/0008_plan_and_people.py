import django.db.models.deletion
from django.db import migrations, models

import rules.models.table


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0007_scenes_and_clocks'),
        ('rules', '0010_drop_single_confidant'),
    ]

    operations = [
        migrations.AddField(
            model_name='scene',
            name='order',
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name='page',
            name='kind',
            field=models.CharField(choices=[('person', 'Person'), ('beast', 'Beast'), ('place', 'Place'), ('clue', 'Clue'), ('note', 'Note'), ('handout', 'Handout'), ('recap', 'Recap'), ('premise', 'Premise'), ('rulings', 'Rulings')], max_length=10),
        ),
        migrations.AlterField(
            model_name='scene',
            name='stage',
            field=models.CharField(choices=[('prepared', 'Prepared'), ('on screen', 'On Screen'), ('paused', 'Paused'), ('over', 'Over')], default='on screen', max_length=10),
        ),
        migrations.CreateModel(
            name='DeanNotes',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('subject', models.CharField(max_length=12)),
                ('text', models.TextField(blank=True, max_length=20000)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('table', 'uid'), name='deannotes_uid')],
            },
        ),
        migrations.CreateModel(
            name='PlanItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('kind', models.CharField(max_length=12)),
                ('name', models.CharField(max_length=200)),
                ('target', models.CharField(blank=True, max_length=12)),
                ('terms', models.TextField(blank=True)),
                ('scene', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.scene')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('table', 'uid'), name='planitem_uid')],
            },
        ),
        migrations.CreateModel(
            name='UsedIdea',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('checksum', models.PositiveIntegerField()),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('table', 'uid'), name='usedidea_uid')],
            },
        ),
    ]
