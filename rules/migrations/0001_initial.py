import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import rules.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pace",
            fields=[
                ("who", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("times", models.PositiveIntegerField()),
                ("until", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(default=rules.models.new_uid, max_length=12, unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("game", models.CharField(default="ink", max_length=10)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("rearranged", models.PositiveBigIntegerField(default=0)),
                ("house_rules", models.JSONField(default=dict)),
                ("paused", models.BooleanField(default=False)),
                ("session", models.PositiveIntegerField(default=0)),
                ("in_session", models.BooleanField(default=False)),
                ("day", models.PositiveIntegerField(default=1)),
                ("hours", models.PositiveIntegerField(default=0)),
                ("scene", models.PositiveIntegerField(default=1)),
                ("scene_name", models.CharField(blank=True, max_length=60)),
                ("closed_at", models.PositiveBigIntegerField(default=0)),
                ("on_show", models.CharField(blank=True, max_length=12)),
                ("shown_at", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(default=rules.models.new_uid, max_length=12)),
                ("removed", models.BooleanField(default=False)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                (
                    "role",
                    models.CharField(
                        choices=[("dean", "Dean"), ("player", "Player"), ("screen", "Screen")],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(default=rules.models.new_uid, max_length=12)),
                ("removed", models.BooleanField(default=False)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("kind", models.CharField(max_length=20)),
                ("state", models.JSONField()),
                ("position", models.PositiveBigIntegerField()),
                ("spotlit", models.PositiveBigIntegerField(blank=True, null=True)),
                ("subject", models.CharField(blank=True, max_length=12)),
                ("sealed", models.BooleanField(default=False)),
                ("words", models.TextField(blank=True, max_length=1000, verbose_name="The story")),
                ("session", models.PositiveIntegerField(default=0)),
                ("scene_name", models.CharField(blank=True, max_length=60)),
                ("kept", models.BooleanField(default=False)),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.card",
                    ),
                ),
                (
                    "confidant",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.seat",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rival",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(default=rules.models.new_uid, max_length=12)),
                ("removed", models.BooleanField(default=False)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("row", models.CharField(max_length=12)),
                ("field", models.CharField(max_length=30)),
                ("text", models.TextField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tap", models.CharField(max_length=64)),
                (
                    "card",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.card",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PackCopy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.TextField()),
                ("summary", models.TextField(blank=True)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(default=rules.models.new_uid, max_length=12)),
                ("removed", models.BooleanField(default=False)),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("subject", models.CharField(max_length=12)),
                ("kind", models.CharField(blank=True, max_length=12)),
                ("about", models.CharField(blank=True, max_length=12)),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.card",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveBigIntegerField()),
                ("subject", models.CharField(blank=True, max_length=12)),
                ("summary", models.TextField()),
                ("payload", models.JSONField()),
                ("version", models.PositiveSmallIntegerField(default=1)),
                (
                    "undo",
                    models.CharField(
                        choices=[("author", "Author"), ("dean", "Dean"), ("nobody", "Nobody")],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.card",
                    ),
                ),
                ("undoes", models.ManyToManyField(related_name="undone_by", to="rules.entry")),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.seat",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="IndexLine",
            fields=[
                (
                    "card",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="rules.card",
                    ),
                ),
                ("position", models.PositiveBigIntegerField()),
                ("session", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=20)),
                ("result", models.CharField(blank=True, max_length=20)),
                ("kept", models.BooleanField(default=False)),
                ("stands", models.BooleanField(default=True)),
                ("involves", models.TextField(blank=True)),
                ("folded", models.TextField(blank=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("made", "Made"), ("set", "Set"), ("used", "Used")], max_length=4
                    ),
                ),
                ("model", models.CharField(max_length=40)),
                ("row", models.CharField(max_length=12)),
                ("field", models.CharField(blank=True, max_length=30)),
                ("before", models.JSONField(blank=True, null=True)),
                ("after", models.JSONField(blank=True, null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="rules.entry",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["row", "entry"], name="rules_chang_row_9c7263_idx")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="seat_uid"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed", False)),
                fields=("table", "user"),
                name="one_seat_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="rival",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="rival_uid"),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("table", "tap"), name="receipt_tap"),
        ),
        migrations.AddIndex(
            model_name="offer",
            index=models.Index(
                condition=models.Q(("removed", False)), fields=["table"], name="open_offers"
            ),
        ),
        migrations.AddConstraint(
            model_name="offer",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="offer_uid"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("table", "revision"), name="entry_revision"),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(fields=["table", "revision"], name="rules_card_table_i_b70eab_idx"),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(fields=["table", "spotlit"], name="rules_card_table_i_3ce747_idx"),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                fields=["table", "subject", "kind", "position"],
                name="rules_card_table_i_6c1877_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(
                condition=models.Q(("sealed", True)), fields=["table", "position"], name="seals"
            ),
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="card_uid"),
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.UniqueConstraint(fields=("table", "position"), name="card_position"),
        ),
        migrations.AddIndex(
            model_name="indexline",
            index=models.Index(fields=["table", "position"], name="rules_index_table_i_7d3c72_idx"),
        ),
        migrations.AddIndex(
            model_name="indexline",
            index=models.Index(fields=["table", "session"], name="rules_index_table_i_94b2f2_idx"),
        ),
    ]
