from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter
from django.utils.module_loading import import_string


class Campaigns(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        register_converter(import_string("campaigns.converters.UidConverter"), "uid")
        # The first four listen for signals, and each game registers itself.
        listeners = ("actions.chronicle", "actions.revoking", "actions.seating", "live.bus")
        for module in (*listeners, "games.ink", "games.salt"):
            import_module(f"campaigns.{module}")
