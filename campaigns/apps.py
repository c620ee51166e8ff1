from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter
from django.utils.module_loading import import_string


class Campaigns(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        register_converter(import_string("campaigns.converters.UidConverter"), "uid")
        # The Chronicle listens for new people and the bus for actions. Each game registers itself.
        for module in ("actions.chronicle", "live.bus", "games.ink", "games.salt"):
            import_module(f"campaigns.{module}")
