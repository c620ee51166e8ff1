"""The app's configuration, which connects each game's size limits."""

from importlib import import_module

from django.apps import AppConfig

from rules.terms import TERMS


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        for game in TERMS:
            import_module(f"sheets.{game}.limits")
