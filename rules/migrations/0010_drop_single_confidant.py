"""PostgreSQL cannot alter a table in the transaction that updated it, so this stands apart."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rules", "0009_story")]

    operations = [migrations.RemoveField("card", "confidant")]
