from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import rules.models.table


def empty_index(apps: Any, schema_editor: Any) -> None:
    """The index has new columns. It is written again, from the pages, after the last migration."""
    apps.get_model("campaigns", "PageWords").objects.all().delete()


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0008_plan_and_people'),
        ('rules', '0010_drop_single_confidant'),
    ]

    operations = [
        migrations.AddField(
            model_name='page',
            name='aliases',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='page',
            name='folder',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='page',
            name='folder_shown',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='page',
            name='tags',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='pagesearchentry',
            name='aliases',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='pagesearchentry',
            name='folder',
            field=models.TextField(default=''),
        ),
        migrations.AddField(
            model_name='pagesearchentry',
            name='folder_shown',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='pagesearchentry',
            name='kind',
            field=models.CharField(default='', max_length=10),
        ),
        migrations.AddField(
            model_name='pagesearchentry',
            name='tags',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='pagesearchentry',
            name='title',
            field=models.TextField(default=''),
        ),
        migrations.AddField(
            model_name='picture',
            name='digest',
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.CreateModel(
            name='VaultImport',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('name', models.CharField(blank=True, max_length=60)),
                ('stage', models.CharField(choices=[('writing', 'Writing'), ('indexing', 'Indexing'), ('done', 'Done'), ('failed', 'Failed')], default='writing', max_length=10)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('percent', models.PositiveSmallIntegerField(default=0)),
                ('report', models.JSONField(default=dict)),
                ('problem', models.TextField(blank=True)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ImportedNote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('path', models.TextField()),
                ('part', models.PositiveSmallIntegerField()),
                ('is_new', models.BooleanField()),
                ('in_vault', models.JSONField(null=True)),
                ('before', models.JSONField(null=True)),
                ('after', models.CharField(max_length=32)),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.page')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
                ('vault_import', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.vaultimport')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Attachment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('row', models.CharField(max_length=12)),
                ('name', models.CharField(max_length=200)),
                ('picture', models.CharField(max_length=12)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'indexes': [models.Index(fields=['table', 'row'], name='campaigns_a_table_i_b67362_idx')],
                'constraints': [models.UniqueConstraint(fields=('table', 'uid'), name='attachment_uid')],
            },
        ),
        migrations.CreateModel(
            name='MapOnTv',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('picture', models.CharField(max_length=12)),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.page')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('table', 'uid'), name='mapontv_uid')],
            },
        ),
        migrations.CreateModel(
            name='Pin',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=rules.models.table.new_uid, max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('picture', models.CharField(max_length=12)),
                ('x', models.PositiveSmallIntegerField()),
                ('y', models.PositiveSmallIntegerField()),
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.page')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'indexes': [models.Index(fields=['table', 'picture'], name='campaigns_p_table_i_4c15c0_idx')],
                'constraints': [models.UniqueConstraint(fields=('table', 'uid'), name='pin_uid')],
            },
        ),
        migrations.AddConstraint(
            model_name='vaultimport',
            constraint=models.UniqueConstraint(fields=('table', 'uid'), name='vaultimport_uid'),
        ),
        migrations.AddConstraint(
            model_name='importednote',
            constraint=models.UniqueConstraint(fields=('table', 'uid'), name='importednote_uid'),
        ),
        migrations.RunPython(empty_index, migrations.RunPython.noop),
    ]
