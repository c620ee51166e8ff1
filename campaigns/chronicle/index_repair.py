"""Completing the Chronicle's index after migrating, when the live models match the database."""

from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.chronicle import trigram_index
from campaigns.chronicle.page_index import index_in_batches
from campaigns.models import Page


def after_migrating(**signal: Any) -> None:
    # `flush` sends the signal too, with no plan.
    if "plan" in signal and _is_fully_migrated():
        complete_index()


def complete_index() -> None:
    trigram_index.create_if_missing()
    index_in_batches(Page.objects.filter(entry__words=None))


def _is_fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
