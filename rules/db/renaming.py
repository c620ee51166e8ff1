"""Migration steps that rename a `Row` model. Released migrations call this, so keep its effect."""

from functools import partial
from typing import Any

from django.db import migrations, models
from django.db.migrations.operations.base import Operation


def rename_row_model(app: str, old: str, new: str) -> list[Operation]:
    """The log names a row's model, for undo, so its Changes are renamed too."""

    def relabel(before: str, after: str, apps: Any, _: Any) -> None:
        changes = apps.get_model("rules", "Change").objects.filter(model=f"{app}.{before.lower()}")
        changes.update(model=f"{app}.{after.lower()}")

    unique_uid = models.UniqueConstraint(fields=["table", "uid"], name=f"{new.lower()}_uid")
    return [
        migrations.RenameModel(old, new),
        migrations.RemoveConstraint(new, f"{old.lower()}_uid"),
        migrations.AddConstraint(new, unique_uid),
        migrations.RunPython(partial(relabel, old, new), partial(relabel, new, old)),
    ]
