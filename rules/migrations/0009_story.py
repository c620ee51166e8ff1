"""Lets a sealed card have several confidants, a party split, and a Seat keep an unread mark."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def fill_new_columns(apps: Any, schema_editor: Any) -> None:
    Card, Seat, Table = (apps.get_model("rules", name) for name in ("Card", "Seat", "Table"))
    uid = Seat.objects.filter(pk=OuterRef("confidant")).values("uid")
    Card.objects.exclude(confidant=None).update(confidants=Subquery(uid))
    revision = Table.objects.filter(pk=OuterRef("table")).values("revision")
    Seat.objects.update(read_to=Subquery(revision))


class Migration(migrations.Migration):
    dependencies = [("rules", "0008_changes_by_field")]

    operations = [
        migrations.AddField("card", "confidants", models.TextField(blank=True)),
        migrations.AddField("seat", "read_to", models.PositiveBigIntegerField(default=0)),
        migrations.AddField("table", "earlier_scenes", models.JSONField(default=dict)),
        migrations.AddField("table", "elsewhere", models.JSONField(default=list)),
        migrations.RunPython(fill_new_columns),
    ]
