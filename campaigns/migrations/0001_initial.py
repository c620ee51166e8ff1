import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.access.single_use_links
import rules.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rules", "0001_initial"),
        ("sheets", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[("table", "Table"), ("private", "Private"), ("demo", "Demo")],
                        default="table",
                        max_length=10,
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "invite_key",
                    models.CharField(
                        default=campaigns.access.single_use_links.new_key,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "screen_key",
                    models.CharField(
                        default=campaigns.access.single_use_links.new_key,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="campaign",
                        to="rules.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Inquiry",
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
                ("kind", models.CharField(max_length=10)),
                ("title", models.CharField(max_length=120)),
                ("key", models.CharField(blank=True, max_length=60)),
                ("hidden", models.BooleanField(default=False)),
                ("woven", models.BooleanField(default=False)),
                ("paid", models.BooleanField(default=False)),
                ("spell", models.CharField(blank=True, max_length=12)),
                ("closed", models.BooleanField(default=False)),
                (
                    "scholar",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.scholar",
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
                "verbose_name_plural": "inquiries",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Knock",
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
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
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
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Page",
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
                    "kind",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("place", "Place"),
                            ("clue", "Clue"),
                            ("note", "Note"),
                            ("handout", "Handout"),
                            ("recap", "Recap"),
                            ("premise", "Premise"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(max_length=60)),
                ("former_titles", models.JSONField(default=list)),
                ("text", models.TextField(blank=True, max_length=20000)),
                ("picture", models.CharField(blank=True, max_length=12)),
                ("session", models.PositiveIntegerField(default=0)),
                ("private", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("confidants", models.JSONField(default=list)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.seat",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.person",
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
            name="Picture",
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
                ("image", models.BinaryField()),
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
            name="SealedHalf",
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
                ("text", models.TextField(blank=True, max_length=20000)),
                (
                    "page",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sealed",
                        to="campaigns.page",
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
            name="SeatLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires", models.DateTimeField()),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.seat",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SessionEnd",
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
                ("number", models.PositiveIntegerField()),
                ("tracks", models.JSONField(default=dict)),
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
                "ordering": ["number"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Slot",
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
                ("number", models.PositiveSmallIntegerField()),
                ("fill", models.CharField(default="empty", max_length=10)),
                ("text", models.CharField(blank=True, max_length=300)),
                ("finder", models.CharField(blank=True, max_length=60)),
                ("session", models.PositiveIntegerField(default=0)),
                ("rolled", models.BooleanField(default=False)),
                (
                    "inquiry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="slots",
                        to="campaigns.inquiry",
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
                "ordering": ["number"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Sealed",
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
                ("answer", models.CharField(blank=True, max_length=300)),
                ("false_lead", models.CharField(blank=True, max_length=300)),
                ("truth", models.BooleanField(blank=True, null=True)),
                ("notes", models.TextField(blank=True, max_length=20000)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.table",
                    ),
                ),
                (
                    "slot",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sealed",
                        to="campaigns.slot",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attempt",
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
                ("secret", models.PositiveSmallIntegerField()),
                ("hint", models.PositiveSmallIntegerField(default=0)),
                ("currency", models.CharField(blank=True, max_length=10)),
                ("parts_paid", models.PositiveSmallIntegerField(default=0)),
                ("guess", models.PositiveSmallIntegerField(default=0)),
                ("total", models.IntegerField(default=0)),
                ("day", models.PositiveIntegerField(default=0)),
                ("waived", models.BooleanField(default=False)),
                ("settled", models.BooleanField(default=False)),
                (
                    "scholar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.scholar",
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
                (
                    "test",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.card",
                    ),
                ),
                (
                    "slot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="campaigns.slot",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row", models.CharField(max_length=12)),
                ("text", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "changed_by",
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
        ),
        migrations.CreateModel(
            name="Arrival",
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
                ("content", models.TextField()),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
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
                "constraints": [
                    models.UniqueConstraint(fields=("table", "uid"), name="arrival_uid")
                ],
            },
        ),
        migrations.CreateModel(
            name="Boundary",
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
                    "kind",
                    models.CharField(
                        choices=[("line", "Never in the game"), ("veil", "Only off the page")],
                        max_length=4,
                    ),
                ),
                ("text", models.CharField(max_length=200)),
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
                "constraints": [
                    models.UniqueConstraint(fields=("table", "uid"), name="boundary_uid")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="inquiry",
            index=models.Index(fields=["table", "revision"], name="campaigns_i_table_i_8fe742_idx"),
        ),
        migrations.AddConstraint(
            model_name="inquiry",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="inquiry_uid"),
        ),
        migrations.AddConstraint(
            model_name="knock",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="knock_uid"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["table", "revision"], name="campaigns_p_table_i_f150e0_idx"),
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="page_uid"),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="picture_uid"),
        ),
        migrations.AddConstraint(
            model_name="sealedhalf",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="sealedhalf_uid"),
        ),
        migrations.AddConstraint(
            model_name="sessionend",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="sessionend_uid"),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="slot_uid"),
        ),
        migrations.AddConstraint(
            model_name="sealed",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="sealed_uid"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="attempt_uid"),
        ),
        migrations.AddIndex(
            model_name="version",
            index=models.Index(fields=["table", "row"], name="campaigns_v_table_i_80c6b4_idx"),
        ),
    ]
