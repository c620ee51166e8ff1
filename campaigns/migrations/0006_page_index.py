"""Adds the Chronicle's index, and the columns that say what typing has changed."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0005_plain_names'),
        ('rules', '0007_model_revisions'),
        ('sheets', '0004_plain_names'),
    ]

    operations = [
        migrations.CreateModel(
            name='PageLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField()),
                ('name', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='PageName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='PageSearchEntry',
            fields=[
                ('page', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='entry', serialize=False, to='campaigns.page')),
                ('removed', models.BooleanField()),
                ('private', models.BooleanField()),
                ('hidden', models.BooleanField()),
                ('author_id', models.BigIntegerField(null=True)),
                ('confidants', models.JSONField()),
                ('title_length', models.PositiveIntegerField()),
                ('title_words', models.TextField()),
                ('excerpt', models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name='page',
            name='topic_revisions',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='page',
            name='typed_at',
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name='page',
            index=models.Index(fields=['table', 'kind', 'session', 'revision'], name='campaigns_p_table_i_d37f54_idx'),
        ),
        migrations.AddField(
            model_name='pagelink',
            name='page',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.page'),
        ),
        migrations.AddField(
            model_name='pagelink',
            name='table',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table'),
        ),
        migrations.AddField(
            model_name='pagename',
            name='page',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.page'),
        ),
        migrations.AddField(
            model_name='pagename',
            name='table',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table'),
        ),
        migrations.CreateModel(
            name='PageWords',
            fields=[
                ('entry', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='words', serialize=False, to='campaigns.pagesearchentry')),
                ('unsealed', models.TextField()),
                ('sealed', models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name='pagesearchentry',
            name='table',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table'),
        ),
        migrations.AddIndex(
            model_name='pagelink',
            index=models.Index(fields=['table', 'key', 'page', 'name'], name='campaigns_p_table_i_5bc1b0_idx'),
        ),
        migrations.AddIndex(
            model_name='pagename',
            index=models.Index(fields=['table', 'key'], name='campaigns_p_table_i_a2ea64_idx'),
        ),
        migrations.AddField(
            model_name='pagewords',
            name='table',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.table'),
        ),
    ]
