import django.db.models.deletion
from django.db import migrations, models

import rules.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rules", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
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
                ("name", models.CharField(blank=True, max_length=60)),
                (
                    "stage",
                    models.CharField(
                        choices=[("staged", "Staged"), ("running", "Running"), ("over", "Over")],
                        default="staged",
                        max_length=10,
                    ),
                ),
                ("surprised", models.BooleanField(default=False)),
                ("announced_at", models.PositiveBigIntegerField(default=0)),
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
            name="Person",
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
                ("name", models.CharField(max_length=60)),
                ("former_names", models.JSONField(default=list)),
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
                "verbose_name_plural": "people",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Foe",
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
                ("name", models.CharField(max_length=60)),
                ("stress", models.PositiveSmallIntegerField(default=0)),
                ("rest", models.PositiveSmallIntegerField(default=10)),
                ("states", models.JSONField(default=list)),
                ("turn", models.JSONField(default=dict)),
                ("about", models.CharField(blank=True, max_length=200)),
                ("stored_figures", models.JSONField(default=dict)),
                ("kind", models.CharField(max_length=60)),
                ("shown", models.BooleanField(default=False)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.encounter",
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
                    "person",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.person",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Portrait",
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
            name="Price",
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
                ("name", models.CharField(max_length=60)),
                ("bracket", models.PositiveSmallIntegerField()),
                ("amount", models.PositiveSmallIntegerField()),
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
            name="Sailor",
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
                ("name", models.CharField(max_length=60)),
                ("number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("notes", models.TextField(blank=True, max_length=10000)),
                (
                    "fate",
                    models.CharField(
                        blank=True,
                        choices=[("lost", "lost at sea"), ("ashore", "put ashore")],
                        max_length=10,
                    ),
                ),
                ("list_dice", models.JSONField(default=list)),
                ("helped_by", models.JSONField(default=list)),
                ("has_rolled", models.BooleanField(default=False)),
                ("rolled_at", models.PositiveBigIntegerField(default=0)),
                ("own_dice", models.BooleanField(default=False)),
                (
                    "player",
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
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Pick",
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
                ("place", models.PositiveSmallIntegerField()),
                ("title", models.CharField(max_length=60)),
                ("text", models.CharField(blank=True, max_length=60)),
                ("question", models.CharField(blank=True, max_length=200)),
                ("answer", models.TextField(blank=True, max_length=1000)),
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
                    "sailor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picks",
                        to="sheets.sailor",
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Scholar",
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
                ("name", models.CharField(max_length=60)),
                ("stress", models.PositiveSmallIntegerField(default=0)),
                ("rest", models.PositiveSmallIntegerField(default=10)),
                ("states", models.JSONField(default=list)),
                ("turn", models.JSONField(default=dict)),
                ("concept", models.CharField(blank=True, max_length=200)),
                ("background", models.CharField(blank=True, max_length=60)),
                ("background_feature", models.CharField(blank=True, max_length=200)),
                ("notes", models.TextField(blank=True, max_length=20000)),
                ("class_key", models.CharField(blank=True, max_length=20)),
                ("portrait", models.CharField(blank=True, max_length=12)),
                ("load", models.CharField(default="Medium", max_length=10)),
                ("passive", models.CharField(blank=True, max_length=10)),
                ("draft", models.BooleanField(default=True)),
                ("claimable", models.BooleanField(default=False)),
                (
                    "fate",
                    models.CharField(
                        blank=True,
                        choices=[("dead", "Dead"), ("retired", "Retired")],
                        max_length=10,
                    ),
                ),
                ("max_stress", models.PositiveSmallIntegerField(default=10)),
                ("serendipity", models.PositiveSmallIntegerField(default=4)),
                ("blood_marks", models.PositiveSmallIntegerField(default=0)),
                ("blood_stain", models.PositiveSmallIntegerField(default=0)),
                ("ink_stain", models.PositiveSmallIntegerField(default=0)),
                ("upgrades", models.PositiveSmallIntegerField(default=0)),
                ("competence", models.PositiveSmallIntegerField(default=2)),
                ("spell_slots", models.PositiveSmallIntegerField(default=0)),
                ("xp", models.PositiveSmallIntegerField(default=3)),
                ("roaches", models.PositiveIntegerField(default=100)),
                ("token", models.PositiveSmallIntegerField(default=1)),
                ("token_gifted", models.PositiveSmallIntegerField(default=0)),
                ("hormetic", models.PositiveSmallIntegerField(default=0)),
                ("bank", models.JSONField(default=list)),
                ("tally", models.JSONField(default=list)),
                ("harmed_by", models.CharField(blank=True, max_length=12)),
                ("harmed_at", models.PositiveBigIntegerField(default=0)),
                ("own_dice", models.BooleanField(default=False)),
                (
                    "borrower",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.seat",
                    ),
                ),
                (
                    "player",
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
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Item",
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
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(blank=True, max_length=60)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("family", models.CharField(blank=True, max_length=60)),
                ("damage_dice", models.JSONField(default=list)),
                ("perfect_in", models.CharField(blank=True, max_length=30)),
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
                    "scholar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.scholar",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Flaw",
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
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(blank=True, max_length=60)),
                ("note", models.CharField(blank=True, max_length=200)),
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
                    "scholar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.scholar",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Debt",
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
                ("cause", models.CharField(blank=True, max_length=200)),
                (
                    "call",
                    models.CharField(
                        blank=True,
                        choices=[("called", "Called in"), ("due", "To be honoured")],
                        max_length=10,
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
                    "creditor_person",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.person",
                    ),
                ),
                (
                    "debtor_person",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.person",
                    ),
                ),
                (
                    "creditor_scholar",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.scholar",
                    ),
                ),
                (
                    "debtor_scholar",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.scholar",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Advance",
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
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(blank=True, max_length=60)),
                ("buy", models.CharField(max_length=20)),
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
                    "scholar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.scholar",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Skill",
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
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(blank=True, max_length=60)),
                (
                    "origin",
                    models.CharField(
                        choices=[("class", "Class"), ("custom", "Custom"), ("later", "Later")],
                        default="later",
                        max_length=10,
                    ),
                ),
                ("die", models.PositiveSmallIntegerField(default=4)),
                ("tags", models.JSONField(default=list)),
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
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Spell",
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
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(blank=True, max_length=60)),
                ("preparation", models.CharField(blank=True, max_length=300)),
                ("target", models.CharField(blank=True, max_length=300)),
                ("component", models.CharField(blank=True, max_length=300)),
                ("effect", models.CharField(blank=True, max_length=300)),
                ("text", models.CharField(blank=True, max_length=300)),
                ("harms", models.BooleanField(default=False)),
                ("heals", models.PositiveSmallIntegerField(default=0)),
                ("penalty", models.PositiveSmallIntegerField(default=0)),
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
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Talent",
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
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(blank=True, max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ability", "Ability"),
                            ("mastery", "Mastery"),
                            ("spell", "Spell Mastery"),
                            ("pigmentation", "Pigmentation"),
                        ],
                        max_length=12,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                ("die", models.PositiveSmallIntegerField(default=0)),
                ("stored_power", models.JSONField(blank=True, null=True)),
                ("used", models.CharField(blank=True, max_length=30)),
                ("off", models.BooleanField(default=False)),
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
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tie",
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
                ("question", models.CharField(blank=True, max_length=200)),
                ("answer", models.TextField(blank=True, max_length=1000)),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.sailor",
                    ),
                ),
                (
                    "sailor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sheets.sailor",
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
            name="Truth",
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
                ("session", models.PositiveIntegerField()),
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
            name="Beast",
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
                ("about", models.CharField(blank=True, max_length=200)),
                ("stored_figures", models.JSONField(default=dict)),
                ("name", models.CharField(max_length=60)),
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
                "constraints": [models.UniqueConstraint(fields=("table", "uid"), name="beast_uid")],
            },
        ),
        migrations.AddIndex(
            model_name="encounter",
            index=models.Index(fields=["table", "stage"], name="sheets_enco_table_i_b84a37_idx"),
        ),
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="encounter_uid"),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="person_uid"),
        ),
        migrations.AddConstraint(
            model_name="foe",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="foe_uid"),
        ),
        migrations.AddConstraint(
            model_name="portrait",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="portrait_uid"),
        ),
        migrations.AddConstraint(
            model_name="price",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="price_uid"),
        ),
        migrations.AddConstraint(
            model_name="sailor",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="sailor_uid"),
        ),
        migrations.AddConstraint(
            model_name="pick",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="pick_uid"),
        ),
        migrations.AddConstraint(
            model_name="scholar",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="scholar_uid"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="item_uid"),
        ),
        migrations.AddConstraint(
            model_name="flaw",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="flaw_uid"),
        ),
        migrations.AddConstraint(
            model_name="debt",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="debt_uid"),
        ),
        migrations.AddConstraint(
            model_name="advance",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="advance_uid"),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="skill_uid"),
        ),
        migrations.AddConstraint(
            model_name="spell",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="spell_uid"),
        ),
        migrations.AddConstraint(
            model_name="talent",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="talent_uid"),
        ),
        migrations.AddConstraint(
            model_name="tie",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="tie_uid"),
        ),
        migrations.AddConstraint(
            model_name="truth",
            constraint=models.UniqueConstraint(fields=("table", "uid"), name="truth_uid"),
        ),
    ]
